package rules

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var predicateUndefined = Rule{
	Rule: report.Rule{
		ID:       "predicate-undefined",
		Severity: report.Error,
		Summary:  "A transform names a predicate that is not in the predicates list.",
		Explanation: "Connect accepts the config, and then every task fails at start. A `predicates.NAME.type` block is not enough: the alias must be in " +
			"`predicates` too.",
		Fixes: "Corrects a name that is one slip from a listed predicate, and near no other.",
		Bad:   sink(dropFilter, "transforms.drop.predicate=tombstone", tombstoneBlock),
		Good:  sink(dropFilter, tombstoneGate),
	},
	Check: checkPredicateUndefined,
	role:  judgesValue,
}

func checkPredicateUndefined(p *Pass) {
	for _, t := range p.Transforms {
		if t.Gate == nil || t.Gate.Predicate != nil || p.get(t.Prefix+"predicate").Unknown || p.get(connect.PredicatesKey).Unknown {
			continue
		}
		alias := t.Gate.Alias
		if slices.ContainsFunc(p.blocks, func(b *block) bool { return b.kind == catalog.Predicate && b.alias == alias.Text && b.listedAs != nil }) {
			continue
		}
		p.Report(alias.Setting, "predicate %s is not in the predicates list, so the task fails at start; %s", alias.Setting.Quoted(), p.predicateFix(alias.Text)).
			About(subjectOf(t, "predicate")).setTo(p.sureAlias(alias.Text))
	}
}

// sureAlias returns the one listed predicate that an alias with no block of its own is a slip for, or "".
func (p *Pass) sureAlias(alias string) string {
	best := nearest{written: alias, limit: 2}
	for _, predicate := range p.Predicates {
		best.offer(predicate.Name)
	}
	if !best.isSure() || !p.lacks("predicates."+alias+".type") || strings.Map(keepDigit, alias) != strings.Map(keepDigit, best.name) {
		return ""
	}
	return best.name
}

func (p *Pass) predicateFix(alias string) string {
	if alias == "" {
		return "name a predicate, or remove the key"
	}
	if p.Config.Setting("predicates."+alias+".type") != nil {
		return "add it to predicates"
	}
	for _, predicate := range p.Predicates {
		if isNear(alias, predicate.Name) || len(p.Predicates) == 1 {
			return "did you mean " + connect.Quote(predicate.Name) + "?"
		}
	}
	return "list it in predicates and give it a type"
}
