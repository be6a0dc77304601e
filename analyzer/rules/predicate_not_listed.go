package rules

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var predicateNotListed = Rule{
	Rule: report.Rule{
		ID:          "predicate-not-listed",
		Severity:    report.Warning,
		Summary:     "A predicate is configured but is not in the predicates list.",
		Explanation: "Connect reads only the aliases in `predicates`, and ignores the other blocks without a word.",
		Bad:         sink(tombstoneBlock),
		Good:        sink(dropFilter, tombstoneGate),
	},
	Check: checkPredicateNotListed,
}

func checkPredicateNotListed(p *Pass) {
	for _, b := range p.unlisted(catalog.Predicate) {
		// When a transform names it, that is predicate-undefined.
		if !slices.ContainsFunc(p.Transforms, func(t *connect.Component) bool { return t.Gate != nil && t.Gate.Alias.Text == b.alias }) {
			p.reportBlock(b, "predicate %s is not in the predicates list, so Connect ignores it; list it and name it in a transform, or remove its keys", connect.Quote(b.alias))
		}
	}
}
