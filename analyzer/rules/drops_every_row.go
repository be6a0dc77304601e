package rules

import (
	"cmp"
	"fmt"

	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/report"
)

var dropsEveryRow = Rule{
	Rule: report.Rule{
		ID:          "drops-every-row",
		Severity:    report.Warning,
		Summary:     "A transform drops every ordinary record.",
		Explanation: "`Filter` drops the records that its predicate matches, which is the opposite of what its name suggests to many. To keep those, add `negate=true`.",
		Bad:         sink(dropFilter, tombstoneGate, "transforms.drop.negate=true"),
		Good:        sink(dropFilter, tombstoneGate),
	},
	Check: checkDropsEveryRow,
}

func checkDropsEveryRow(p *Pass) {
	var dropped *flow.Journey
	for j := range p.rows() {
		if j.Outcome != report.Filtered {
			return
		}
		dropped = cmp.Or(dropped, j)
	}
	if dropped == nil {
		return
	}
	stage := dropped.Stop.Stage
	setting, fix := stage.Class.Setting, "remove it, or correct its settings"
	if gate := stage.Gate; gate != nil && gate.Negate.True() {
		setting, fix = gate.Negate.Setting, "negate makes it drop what the predicate does not match, so remove that or correct the predicate"
	} else if gate != nil {
		setting, fix = gate.Alias.Setting, "it drops what the predicate matches, so add negate=true or correct the predicate"
	}
	if finding := p.reportOn(dropped, stage, setting, fmt.Sprintf("%s drops every ordinary record", nameOf(stage)), fix); finding != nil {
		finding.About(readerOf(stage))
	}
}
