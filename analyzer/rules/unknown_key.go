package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var unknownKey = Rule{
	Rule: report.Rule{
		ID:       "unknown-key",
		Severity: report.Error,
		Summary:  "A key is misspelt, or nothing is known to read it.",
		Explanation: "Connect ignores a key that nothing reads, so a misspelt one leaves its setting at the default. That is a warning, and an error if " +
			"the connector cannot run without it. A key that is near no known one is a note, or a warning on one of Kafka's transforms or predicates. Of a plugin that we do not know, only near misses " +
			"of Connect's own keys are judged.",
		Fixes: "Corrects a key that is one slip from a known key, and near no other.",
		Bad:   sink("errors.log.enabled=true"),
		Good:  sink("errors.log.enable=true"),
	},
	Check: checkUnknownKey,
}

func checkUnknownKey(p *Pass) {
	classHolder := p.classHolder()
	for _, s := range p.strays {
		switch {
		case s.Setting == classHolder:
		case s.cause == misspelt:
			consequence, proved := p.costOfTypo(s)
			p.Report(s.Setting, "nothing reads %s, so %s; did you mean %s?", connect.Quote(s.Spelling), consequence, connect.Quote(s.meant)).
				assuming(!proved).About(subjectOf(s.owner, s.name)).renameTo(p.sureSpelling(s))
		// A key without a value may be a stray line of a secret.
		case s.cause == unread && strings.Trim(s.Value, "=") != "" && presenceOf(s.owner) == connect.Present:
			p.Report(s.Setting, "%s is not a key that %s is known to read, so it probably has no effect; check its name, or remove it", connect.Quote(s.Spelling), readerOf(s.owner)).
				AtMost(report.Warning).advice(!hasFewKeys(s.owner)).About(subjectOf(s.owner, s.name))
		}
	}
}

// sureSpelling returns the key that a misspelt one must be, or "".
func (p *Pass) sureSpelling(s stray) string {
	// A value without its unit may be in another, and a number tells a spare copy from the real key.
	differs := strings.HasSuffix(s.Key, ".ms") != strings.HasSuffix(s.meant, ".ms") && strings.TrimSuffix(s.Key, ".ms") == strings.TrimSuffix(s.meant, ".ms") ||
		strings.Map(keepDigit, s.Key) != strings.Map(keepDigit, s.meant)
	// A connector that we do not know may well read a topic of its own.
	mayBeOwn := s.owner.Plugin == nil && hasAnyPrefix(s.meant, connect.TopicsKey)
	contested := slices.ContainsFunc(p.strays, func(other stray) bool { return other.meant == s.meant && other.Setting != s.Setting })
	if !s.sure || differs || mayBeOwn || contested {
		return ""
	}
	return s.meant
}

// costOfTypo says what follows from the absence of the key that was meant, and whether that proves an error.
func (p *Pass) costOfTypo(s stray) (consequence string, proved bool) {
	owner := cmp.Or(ownerAmong(p.components[1:], s.meant), p.Component)
	name := s.meant[len(owner.Prefix):]
	isStage := owner.Kind == catalog.Transform || owner.Kind == catalog.Predicate
	switch spec := owner.Plugin.Key(name); {
	case !p.Config.Lacks(s.meant):
	case isRequired(owner, spec):
		return refusal(owner, spec), isAlwaysRequired(owner, spec) && !p.loosely(owner, name)
	case isStage && name == "type", isStage && name == "predicate" && p.Config.Setting(owner.Prefix+"negate") != nil:
		return rejected, true
	case owner.Is(filterClass) && name == "predicate":
		return "the Filter drops every record", true
	case isStage && name == "predicate":
		return "the transform runs on every record", false
	case s.meant == connect.TransformsKey:
		return "no transform runs", slices.ContainsFunc(p.blocks, p.wouldHideFields)
	case (s.meant == connect.TopicsKey || s.meant == connect.TopicsRegexKey) && p.isLikelyMeant(s.meant):
		return rejected, !p.DirectionGuessed
	}
	return "it has no effect", false
}

// hasFewKeys tells a plugin whose keys are so few and so stable that any other is a mistake.
func hasFewKeys(owner *connect.Component) bool {
	return strings.HasPrefix(owner.Plugin.Class, kafkaTransforms)
}
