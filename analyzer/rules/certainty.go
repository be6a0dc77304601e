package rules

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

// assuming lowers a finding to a warning when it rests on something that the files do not prove.
func (f *Finding) assuming(unproved bool) *Finding {
	if unproved {
		return f.AtMost(report.Warning)
	}
	return f
}

// advice lowers a finding to a note when the mistake does no harm.
func (f *Finding) advice(harmless bool) *Finding {
	if harmless {
		return f.AtMost(report.Note)
	}
	return f
}

// loosely tells whether the catalog may be wrong about one of a component's keys, or the key may go unread.
func (p *Pass) loosely(owner *connect.Component, name string) bool {
	if isClient(owner) && !p.usesClient(owner.Name) {
		return true
	}
	if owner == p.Framework && (p.DirectionGuessed || p.Direction == report.UnknownDirection) &&
		(catalog.Framework(report.Source).Key(name) == nil || catalog.Framework(report.Sink).Key(name) == nil) {
		return true
	}
	return owner.Plugin.KnownFrom == catalog.Documentation || catalog.IsTooNew(owner.Plugin.Product, owner.Versions.Newest)
}

// predates tells whether a component also has a key that was gone before this one came. It is then
// written for a release that ignores this one.
func (p *Pass) predates(u use) bool {
	return !throughout(u.owner, u.spec.Since) && slices.ContainsFunc(p.known, func(other use) bool {
		return other.owner == u.owner && other.spec.Removed != "" && other.spec.Removed.Compare(u.spec.Since) <= 0
	})
}

// isFillIn recognises a word such as DB_PORT, which is too like a real value to count as a placeholder.
func isFillIn(text string) bool {
	return strings.Contains(text, "_") && strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
}

// spareFillIns lowers the findings about values that a script may replace before Connect sees them.
func spareFillIns(findings []*Finding) []*Finding {
	for _, finding := range findings {
		finding.assuming(finding.Rule.role == judgesValue && isFillIn(finding.Setting.Value))
	}
	return findings
}

// throughout tells whether something that started in a version holds for all of a component's versions.
func throughout(owner *connect.Component, since catalog.Version) bool {
	return since == "" || owner.Versions.AtLeast(since) || since.Compare(owner.Plugin.Since) <= 0
}

// role relates the rules that can report the same value.
type role int

const (
	// explainsValue marks a rule about text that does not say what its author meant.
	explainsValue role = iota + 1
	// judgesValue marks a rule that refuses a value, whatever made it so.
	judgesValue
	// explainsShape marks a rule that tells why a sink gets other records than its author meant.
	explainsShape
)

// foldSymptoms drops a finding about a value when another tells how the value came about. That one takes its severity.
func foldSymptoms(findings []*Finding) []*Finding {
	causes := map[*connect.Setting]*Finding{}
	for _, finding := range findings {
		if finding.Rule.role == explainsValue && finding.Severity > report.Note {
			causes[finding.Setting] = finding
		}
	}
	return slices.DeleteFunc(findings, func(finding *Finding) bool {
		cause := causes[finding.Setting]
		if cause == nil || finding.Rule.role != judgesValue {
			return false
		}
		if finding.Severity > cause.Severity {
			cause.Severity = finding.Severity
			cause.Message = "the connector cannot run: " + cause.Message
		}
		return true
	})
}
