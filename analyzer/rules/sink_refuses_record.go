package rules

import (
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

var sinkRefusesRecord = Rule{
	Rule: report.Rule{
		ID:          "sink-refuses-record",
		Severity:    report.Error,
		Summary:     "A sink cannot write the records that reach it.",
		Explanation: "The record is not what the sink needs: a change envelope where it wants a row, data with no schema, a key that it cannot use, or a renamed topic. Most such refusals stop the task whatever `errors.tolerance` says.",
		Bad:         pair(cdc(avroRecords), usersToTable, avroRecords),
		Good:        pair(cdc(avroRecords), usersToTable, avroRecords, "transforms=unwrap", unwrapType, deleteMode+"tombstone"),
	},
	Check: checkSinkRefusesRecord,
}

func checkSinkRefusesRecord(p *Pass) {
	for _, j := range p.failures(sinkRefuses) {
		fault := j.Stop.Fault
		setting := p.Config.Setting(fault.Key)
		if setting == nil && (fault.Cause == record.NoSchema || fault.Cause == record.NoFields) {
			setting = settingOf(p.ValueConverter, "schemas.enable")
		}
		p.reportFailure(j, setting, "transform the record into what it needs").About(fault.Key + " " + string(j.Probe.Event))
	}
}
