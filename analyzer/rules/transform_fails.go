package rules

import (
	"fmt"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

var transformFails = Rule{
	Rule: report.Rule{
		ID:          "transform-fails",
		Severity:    report.Error,
		Summary:     "A transform throws on every record that reaches it.",
		Explanation: "The record is not what the transform needs at that point of the chain: the field is missing or already gone, the data is a string or bytes with no fields, it is null, or it has no schema or no timestamp.",
		Bad:         cdc("transforms=rekey,unwrap", rekey, unwrapRewrite),
		Good:        cdc("transforms=unwrap,rekey", rekey, unwrapRewrite),
	},
	Check: checkTransformFails,
}

func checkTransformFails(p *Pass) {
	for _, j := range p.failures(transformThrows) {
		stage, fault := j.Stop.Stage, j.Stop.Fault
		setting, fix := settingOf(stage, fault.Key), "correct it, or remove it"
		switch fault.Cause {
		case record.MissingField:
			fix = fixForMissing(j, len(j.Steps), stage, fault.Field)
		case record.NoFields, record.NoSchema:
			setting, fix = stage.Class.Setting, "put a converter or a transform before it that gives it fields and the schema that it needs"
		case record.NullData:
			setting, fix = stage.Class.Setting, "give the record one first, as ValueToKey does for a key"
		case record.NoTimestamp:
			setting, fix = stage.Class.Setting, "use it on the sink, where the broker has given every record a timestamp"
		}
		p.reportFailure(j, setting, fix)
	}
}

// fixForMissing explains why a field is not there when a step looks for it.
func fixForMissing(j *flow.Journey, step int, stage *connect.Component, field string) string {
	value := sideOf(stage, j.Before(step)).Value
	if flow.IsEnvelope(value) && field == "updateDescription" {
		return "only MongoDB's events have it, so use ExtractNewRecordState in its place"
	}
	if flow.IsEnvelope(value) {
		return "it gets the change envelope, so run it after ExtractNewRecordState"
	}
	for i := step - 1; i >= 0; i-- {
		if _, presence := flow.Lookup(sideOf(stage, j.Before(i)).Value, field); presence != record.Absent {
			return fmt.Sprintf("run it before %s, after which the field is gone", connect.Quote(j.Steps[i].Stage.Name))
		}
	}
	var names []string
	for name := range flow.Fields(value) {
		names = append(names, connect.Shorten(name, 40))
	}
	switch {
	case strings.Contains(field, ","):
		return "name a single field"
	case len(names) == 0:
		return "name a field that exists"
	}
	return "name one that exists, such as " + either(names)
}
