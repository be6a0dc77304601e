package analyzer

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/change"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/rules"
)

// Rules documents every rule, in the order of the reference.
func Rules() []report.Rule {
	docs := rules.Docs()
	for _, rule := range change.Rules {
		docs = append(docs, rule.Rule.Rule)
	}
	return docs
}

// FindRule returns the rule with this id.
func FindRule(id string) (report.Rule, bool) {
	all := Rules()
	if at := slices.IndexFunc(all, func(rule report.Rule) bool { return rule.ID == id }); at >= 0 {
		return all[at], true
	}
	return report.Rule{}, false
}

// compare tells the head's old findings from its new ones, and adds those about the change itself.
func (a *assembly) compare(base *side) {
	c := change.Compare(base.forReview(), a.head.forReview(), a.base.Renames)
	// A finding in the base matters only if it can excuse one in the head, or the connector changed.
	needed := map[*connect.Connector]bool{}
	for _, finding := range a.head.findings {
		needed[c.Before(finding.Connector)] = true
	}
	for _, connector := range a.head.project.Connectors {
		if c.Delta(connector) != nil {
			needed[c.Before(connector)] = true
		}
	}
	everything := slices.ContainsFunc(a.head.findings, func(finding *rules.Finding) bool { return finding.Rule == &rules.UnusedIgnore })
	base.judge(a.scope, func(route *flow.Route) bool { return everything || needed[route.Connector] })
	a.comparison, a.old = c, c.Old(base.findings, a.head.findings)

	shown := func(finding *rules.Finding) bool {
		return !a.old[finding] && a.scope.head.IgnoreOf(selectable(finding)) == nil
	}
	fresh := slices.DeleteFunc(slices.Clone(a.head.findings), func(finding *rules.Finding) bool { return !shown(finding) })
	var dangers []*rules.Finding
	dangers, a.standIns = c.Dangers(base.findings, fresh, shown)
	a.head.add(dangers, a.scope)
}

// review says what the change does to a connector of the head, or to one that it removes.
func (a *assembly) review(connector *connect.Connector, described *report.Connector) {
	delta := a.comparison.Delta(connector)
	if delta == nil {
		return
	}
	described.Change, described.Review = delta.Status, a.comparison.Review(delta, locate)
	current := described
	if former := delta.Former(); former != nil {
		if described.Review.Former = new(describe(former)); former.Connector == connector {
			delta.Mark(described, nil)
			current = nil
		}
	}
	delta.Mark(described.Review.Former, current)
}
