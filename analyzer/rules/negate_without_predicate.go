package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var negateWithoutPredicate = Rule{
	Rule: report.Rule{
		ID:          "negate-without-predicate",
		Severity:    report.Error,
		Summary:     "A transform has negate but no predicate.",
		Explanation: "Connect rejects `negate` without `predicate`, even when it is `false`.",
		Bad:         sink("transforms=mask", maskSSN, "transforms.mask.negate=false"),
		Good:        sink("transforms=mask", maskSSN),
	},
	Check: checkNegateWithoutPredicate,
}

func checkNegateWithoutPredicate(p *Pass) {
	for _, t := range p.Transforms {
		if negate := p.Config.Setting(t.Prefix + "negate"); negate != nil && !negate.Conditional && p.lacks(t.Prefix+"predicate") {
			p.Report(negate, "transform %s has negate but no predicate, so %s; set its predicate, or remove negate", connect.Quote(t.Name), rejected).
				About(subjectOf(t, "negate"))
		}
	}
}
