package rules

import (
	"cmp"
	"slices"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/fix"
	"github.com/connectlint/connectlint/analyzer/report"
)

var removedKey = Rule{
	Rule: report.Rule{
		ID:       "removed-key",
		Severity: report.Error,
		Summary:  "A key is not in the release that runs the plugin.",
		Explanation: "The key was removed or renamed, and is now ignored. That is an error when the release is known and the key kept data back or its " +
			"new name is required. A release is known from the settings, or from another key of the same connector. Keys that went in the same " +
			"release share one finding.",
		Fixes: "Renames a key whose new name takes the same value, if the release is known or some release read both names.",
		Bad:   sink("transforms=trim", "transforms.trim.type="+replaceFieldClass+"$Value", "transforms.trim.blacklist=ssn"),
		Good:  sink("transforms=trim", "transforms.trim.type="+replaceFieldClass+"$Value", "transforms.trim.exclude=ssn"),
	},
	Check: checkRemovedKey,
}

// removal is a setting whose key some release lacks, and what follows from that.
type removal struct {
	use
	presence    connect.Presence
	severity    report.Severity
	consequence string
}

func checkRemovedKey(p *Pass) {
	var removals []removal
	for _, u := range p.known {
		if presence := u.owner.Versions.Presence(u.spec.Lifetime); presence != connect.Present && presenceOf(u.owner) == connect.Present {
			severity, consequence := p.costOfRemoval(u)
			removals = append(removals, removal{u, presence, severity, consequence})
		}
	}
	slices.SortStableFunc(removals, func(a, b removal) int { return cmp.Compare(b.severity, a.severity) })
	type cause struct {
		owner   *connect.Component
		release catalog.Version
	}
	reported := map[cause]*Finding{}
	for _, r := range removals {
		// Each leak is a loss of its own, and each is said.
		if first := reported[cause{r.owner, r.spec.Removed}]; first != nil && r.consequence != leak {
			first.See(r.Span(), keyOf(r.Setting)+" is gone too: "+successor(r.spec.Lifetime, connect.Absent, "remove it"))
			if key := p.newName(r); key != "" && first.Fix != nil {
				first.fixedBy("give each of these keys its new name", append(first.Fix.Steps, fix.Rename(r.Setting, key))...)
			}
			continue
		}
		reported[cause{r.owner, r.spec.Removed}] = p.Report(r.Setting, "%s %s, so %s; %s",
			keyOf(r.Setting), absence(r.owner, r.spec.Lifetime), r.consequence, successor(r.spec.Lifetime, r.presence, "remove it")).
			AtMost(r.severity).assuming(r.presence != connect.Absent || p.loosely(r.owner, r.name)).About(subjectOf(r.owner, r.name)).renameTo(p.newName(r))
	}
}

// newName returns the key that takes a removed one's value as it is, or "". Where the release is only
// assumed, some release must have read both, so that the rename does not rest on the assumption alone.
func (p *Pass) newName(r removal) string {
	replacement := r.owner.Plugin.Key(r.spec.ReplacedBy)
	// Other replacements have other values or units.
	sameMeaning := hasAnySuffix(r.name, "whitelist", "blacklist") || hasAnyPrefix(r.name, "database.history.", "log.mining.archive.") ||
		slices.Contains([]string{"database.server.name", "mongodb.name", "toasted.value.placeholder"}, r.name)
	if replacement == nil || !sameMeaning || !p.lacks(r.owner.Prefix+replacement.Name) ||
		r.presence != connect.Absent && replacement.Since.Compare(r.spec.Removed) >= 0 {
		return ""
	}
	return r.owner.Prefix + replacement.Name
}

const leak = "it is ignored and the data that it should keep back gets through"

func (p *Pass) costOfRemoval(u use) (report.Severity, string) {
	replacement := u.owner.Plugin.Key(u.spec.ReplacedBy)
	switch {
	case contradictsDeleteMode(u):
		return report.Warning, "it is ignored and the newer key decides otherwise"
	case replacement != nil && !p.lacks(u.owner.Prefix+replacement.Name), u.Value == "":
		return report.Note, "it is ignored"
	case isRequired(u.owner, replacement):
		return report.Error, refusal(u.owner, replacement)
	case hasAnySuffix(u.name, "whitelist", "blacklist") && !p.filtersAnotherWay(u):
		return report.Error, leak
	}
	return report.Warning, "it is ignored"
}

// filtersAnotherWay recognises a Debezium list that is moot, because the connector names its tables under a current key.
func (p *Pass) filtersAnotherWay(u use) bool {
	return u.owner == p.Component && hasAnyPrefix(u.name, "database.", "schema.", "table.") &&
		(!p.lacks("table.include.list") || !p.lacks("collection.include.list"))
}

// contradictsDeleteMode recognises an unwrap's old key that asks for what the new one does not do.
func contradictsDeleteMode(u use) bool {
	const newKey = "delete.tombstone.handling.mode"
	if u.spec.ReplacedBy != newKey {
		return false
	}
	mode := u.owner.Config.Get(u.owner.Prefix + newKey)
	if u.name == "drop.tombstones" {
		return u.value().False() && mode.Is("drop", "rewrite")
	}
	return u.value().Is("rewrite") && mode.Is("drop", "tombstone", "delete-to-tombstone")
}
