package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/report"
)

// All lists the rules in the order of the reference.
var All = []*Rule{
	&syntax,
	&lenientJSON,
	&byteOrderMark,
	&duplicateKey,
	&expandedByShell,
	&lostBackslash,
	&quotedValue,
	&inlineComment,
	&trailingSpace,
	&nonASCIIText,
	&nonScalarValue,
	&extraBodyField,
	&nameMismatch,
	&strimziIgnoredKey,

	&invalidName,
	&connectorClassMissing,
	&classNotFound,
	&classNeedsVariant,
	&removedClass,

	&unknownKey,
	&removedKey,
	&missingKey,
	&misplacedKey,
	&clientKeyWithoutOverride,
	&invalidValue,
	&malformedValue,
	&invalidRegex,
	&regexWrittenAsGlob,
	&literalSecret,
	&tooManyTasks,

	&invalidAlias,
	&transformNotListed,
	&predicateNotListed,
	&predicateUndefined,
	&predicateUnused,
	&negateWithoutPredicate,
	&filterWithoutPredicate,
	&invalidReplacement,
	&spaceInRename,
	&weekYear,

	&converterOptionWithoutConverter,
	&registryURLMissing,
	&registryAuthIgnored,

	&sinkTopics,
	&invalidTopicName,
	&topicCreationIncomplete,
	&topicGroupUnused,

	&capturesNothing,
	&outboxGetsOtherTables,
	&jdbcQueryBroken,
	&jdbcBulkMode,
	&mirrorAltersRecords,
	&mirrorPoliciesDiffer,
	&connectorsClash,

	&errorsVanish,
	&dlqWithoutTolerance,
	&dlqWithoutContext,
	&dlqOnSource,
	&dlqAmongInputs,
	&dlqLoop,

	&conflictingSettings,
	&ineffectiveSetting,

	&providerNotDeclared,
	&overrideRefused,
	&exactlyOnceUnavailable,
	&sinkInWorkerGroup,
	&workersShareState,
	&connectorOverwritten,
	&strimziLabelMissing,
	&strimziClusterNotFound,
	&strimziNamespaceDiffers,
	&strimziResourcesDisabled,

	// What the probes show comes last, because a finding above explains what they meet at its stage.
	&failsAtStart,
	&converterMismatch,
	&maskMissesField,
	&notAnEnvelope,
	&transformFails,
	&fieldNotFound,
	&dottedField,
	&lostInUnwrap,
	&patternNeverMatches,
	&dropsEveryRow,
	&converterFails,
	&structAsText,
	&routedTopicInvalid,
	&sinkRefusesRecord,
	&deleteFails,
	&sideRecordFails,
	&tombstoneFilled,
	&deletesLost,
	&topicNotWritten,
	&sampleFails,

	&UnusedIgnore,
}

// Find returns the rule with this id, or nil.
func Find(id string) *Rule {
	for _, rule := range All {
		if rule.ID == id {
			return rule
		}
	}
	return nil
}

// Docs returns every rule's documentation.
func Docs() []report.Rule {
	docs := make([]report.Rule, len(All))
	for i, rule := range All {
		docs[i] = rule.Rule
	}
	return docs
}

// CheckConnector runs the rules that look at one connector.
func CheckConnector(route *flow.Route) []*Finding {
	pass := &Pass{Connector: route.Connector, Route: route}
	pass.takeSurvey()
	for _, rule := range All {
		if rule.Check != nil && (rule.HoldsWhenManaged || !route.Managed) {
			pass.rule = rule
			rule.Check(pass)
		}
	}
	return atOrigins(foldSymptoms(spareFillIns(pass.findings)))
}

// CheckProject runs the rules that look at all the files.
func CheckProject(project *connect.Project) []*Finding {
	pass := &ProjectPass{Project: project}
	for _, rule := range All {
		if rule.CheckProject != nil {
			pass.rule = rule
			rule.CheckProject(pass)
		}
	}
	return pass.findings
}
