package rules

import (
	"cmp"
	"fmt"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

var castsAge = sink(jsonValues, noSchemas, "transforms=cast", castAge)

var sampleFails = Rule{
	Rule: report.Rule{
		ID:       "sample-fails",
		Severity: report.Error,
		Summary:  "A record in the sample beside a connector stops its task.",
		Explanation: "`check` runs the first 10,000 records of `orders.sample.*` through `orders.json`. The finding shows none of their values; `connectlint run` does. " +
			"It is a warning when the sample leaves types or keys to be assumed, or cannot be read.",
		Bad:  append(example("sink.sample.jsonl", `{"age": "41"}`+"\n"+`{"age": "n/a"}`+"\n"), castsAge...),
		Good: append(example("sink.sample.jsonl", `{"age": "41"}`+"\n"+`{"age": null}`+"\n"), castsAge...),
	},
	Check: checkSampleFails,
}

func checkSampleFails(p *Pass) {
	run := p.Route.Sample
	if run == nil {
		return
	}
	if run.Unreadable != nil {
		p.Report(nil, "the sample beside this connector cannot be read, so it was not run to its end; `connectlint run` gives the line and the cause").
			About("unreadable").AtMost(report.Warning)
	}
	fatal := run.Fatal
	if fatal == nil || fatal.Stop.AtStart {
		return
	}
	stage, fault := fatal.Stop.Stage, fatal.Stop.Fault
	setting := p.Config.Setting(stage.Prefix + fault.Key)
	if setting == nil && !stage.Inherited {
		setting = stage.Class.Setting
	}
	if p.explained(stage, setting) {
		return
	}
	place := fmt.Sprintf("line %d", fatal.Line)
	if fatal.Line == 0 {
		place = fmt.Sprintf("record %d", fatal.Index)
	}
	// A sample of values alone has no keys, headers or timestamps, though real records may.
	mayBeSamples := fault.Cause == record.NoTimestamp || fatal.Record.Key.Value == nil && (stage.Variant == "Key" || stage.Kind == catalog.Connector)
	p.Report(setting, "%s of %s stops the task at %s: %s; %s", place, connect.Quote(fatal.File), nameOf(stage), fault.Message,
		cmp.Or(fault.Fix, "correct the config, or set errors.tolerance if such records are expected")).
		About(readerOf(stage) + " " + fault.Field).assuming(run.Guessed || mayBeSamples || len(fatal.Record.Assumptions) > 0)
}
