package rules

import (
	"github.com/connectlint/connectlint/analyzer/report"
)

var sideRecordFails = Rule{
	Rule: report.Rule{
		ID:          "side-record-fails",
		Severity:    report.Error,
		Summary:     "A heartbeat, a schema change or a transaction marker throws in a transform.",
		Explanation: "Debezium sends these through the same transforms as the rows, with other keys and values. A transform that needs one of the table's columns throws on them.",
		Bad:         cdc("heartbeat.interval.ms=10000", "transforms=unwrap,rekey", unwrapRewrite, rekey),
		Good: cdc("heartbeat.interval.ms=10000", "transforms=unwrap,rekey", unwrapRewrite, rekey, "transforms.rekey.predicate=table\npredicates=table",
			"predicates.table.type="+kafkaTransforms+"predicates.TopicNameMatches\npredicates.table.pattern=crm[.]public[.].+"),
	},
	Check: checkSideRecordFails,
}

func checkSideRecordFails(p *Pass) {
	for _, j := range p.failures(sideRecordThrows) {
		finding := p.reportFailure(j, j.Stop.Stage.Class.Setting, "gate it with a TopicNameMatches predicate for the tables' topics")
		finding.assuming(j.Outcome != report.Failed)
		if j.Probe.Setting != nil {
			finding.See(j.Probe.Setting.Span(), "this turns them on")
		}
	}
}
