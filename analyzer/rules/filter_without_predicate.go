package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var filterWithoutPredicate = Rule{
	Rule: report.Rule{
		ID:          "filter-without-predicate",
		Severity:    report.Error,
		Summary:     "Kafka's Filter has no predicate, so it drops every record.",
		Explanation: "`Filter` has no condition of its own: it drops whatever it is applied to. Its predicate chooses the records to drop.",
		Bad:         sink(dropFilter),
		Good:        sink(dropFilter, tombstoneGate),
	},
	Check: checkFilterWithoutPredicate,
}

func checkFilterWithoutPredicate(p *Pass) {
	for _, t := range p.Transforms {
		if t.Is(filterClass) && t.Gate == nil && p.lacks(t.Prefix+"predicate") && p.lacks(t.Prefix+"negate") {
			// Other vendors have a Filter too, so a short name may be theirs.
			p.Report(t.Class.Setting, "Filter %s has no predicate, so it drops every record; set %s to the records to drop", connect.Quote(t.Name), connect.Quote(t.Prefix+"predicate")).
				assuming(t.Class.Text != filterClass || p.Config.Get(connect.TransformsKey).Unknown)
		}
	}
}
