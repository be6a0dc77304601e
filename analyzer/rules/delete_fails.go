package rules

import (
	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/report"
)

var deleteFails = Rule{
	Rule: report.Rule{
		ID:          "delete-fails",
		Severity:    report.Error,
		Summary:     "Inserts work, but a deleted row throws in a transform or in the sink.",
		Explanation: "A change data source follows each delete with a tombstone, a record whose value is null, and the unwrap can turn the delete itself into one. Several transforms throw on a null value, and so do several sinks by default.",
		Bad:         cdc("transforms=unwrap,mask", unwrapType, deleteMode+"tombstone", maskSSN),
		Good:        cdc("transforms=unwrap,mask", unwrapRewrite, maskSSN),
	},
	Check: checkDeleteFails,
}

func checkDeleteFails(p *Pass) {
	for _, j := range p.failures(deleteThrows) {
		stage := j.Stop.Stage
		setting, fix := stage.Class.Setting, "gate it with a RecordIsTombstone predicate and negate=true"
		if stage.Kind == catalog.Connector {
			setting, fix = p.Config.Setting(j.Stop.Fault.Key), "drop tombstones first, with Filter and a RecordIsTombstone predicate"
		}
		p.reportFailure(j, setting, fix).assuming(j.Outcome != report.Failed)
	}
}
