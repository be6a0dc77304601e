package rules

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var predicateUnused = Rule{
	Rule: report.Rule{
		ID:       "predicate-unused",
		Severity: report.Warning,
		Summary:  "A predicate is listed, but no transform names it.",
		Explanation: "A predicate does nothing alone. The transform that it was written for runs on every record until its `predicate` key names it. " +
			"When every transform has a predicate already, the finding is a note.",
		Bad:  sink("transforms=mask", maskSSN, "predicates=tombstone", tombstoneBlock),
		Good: sink("transforms=mask", maskSSN, "transforms.mask.predicate=tombstone", "transforms.mask.negate=true", "predicates=tombstone", tombstoneBlock),
	},
	Check: checkPredicateUnused,
}

func checkPredicateUnused(p *Pass) {
	if len(p.Predicates) == 0 || p.get(connect.TransformsKey).Unknown || slices.ContainsFunc(p.Transforms, p.hasGateInDoubt) {
		return
	}
	allGated := !slices.ContainsFunc(p.Transforms, func(t *connect.Component) bool { return t.Gate == nil })
	for _, predicate := range p.Predicates {
		// An unlisted transform may be the one that names it.
		named := slices.ContainsFunc(p.Config.Settings, func(s *connect.Setting) bool {
			return s.Value == predicate.Name && strings.HasSuffix(s.Key, ".predicate")
		})
		if !named && predicate.Class.Setting != nil {
			p.Report(predicate.Class.Setting, "no transform names predicate %s, so it gates nothing; set it as a transform's predicate, or remove it", connect.Quote(predicate.Name)).
				advice(allGated).About(readerOf(predicate))
		}
	}
}

// hasGateInDoubt tells whether a transform's predicate is unknown, or is at fault under another rule.
func (p *Pass) hasGateInDoubt(t *connect.Component) bool {
	if t.Gate != nil {
		return t.Gate.Predicate == nil
	}
	return !p.lacks(t.Prefix+"predicate") || !p.lacks(t.Prefix+"negate") || t.Is(filterClass)
}
