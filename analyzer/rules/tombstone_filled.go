package rules

import (
	"fmt"
	"strings"

	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

var tombstoneFilled = Rule{
	Rule: report.Rule{
		ID:          "tombstone-filled",
		Severity:    report.Warning,
		Summary:     "A tombstone gets a value on its way, so it no longer deletes anything.",
		Explanation: "Compaction and sinks act only on a null value. `HoistField` wraps a null like any other value. `JsonConverter` writes the text `null` for a null that still has a schema, as the unwrap's `tombstone` mode leaves it; sinks read that back as null, so it is a note unless the connector creates compacted topics.",
		Bad:         cdc("transforms=wrap", hoist),
		Good:        cdc("transforms=wrap", hoist, "tombstones.on.delete=false"),
	},
	Check: checkTombstoneFilled,
}

const hoist = "transforms.wrap.type=" + kafkaTransforms + "HoistField$Value\ntransforms.wrap.field=event"

func checkTombstoneFilled(p *Pass) {
	for _, j := range p.Route.Journeys {
		if !j.Probe.Event.Removes() || j.Outcome != report.Delivered {
			continue
		}
		for i := range j.Steps {
			if stage := j.Steps[i].Stage; stage.Is(kafkaTransforms+"HoistField") && j.Before(i).Value.Value == nil && j.Steps[i].Record.Value.Value != nil {
				problem := fmt.Sprintf("%s wraps a tombstone's null, so it no longer deletes anything", nameOf(stage))
				p.reportOn(j, stage, stage.Class.Setting, problem, "gate it with a RecordIsTombstone predicate and negate=true")
			}
		}
		if format := j.Written.Value.Format; j.Record.Value.Value == nil && (format == record.BareJSON || format == record.EnvelopedJSON) {
			author := authorOf(j, "handling.mode", func(before, after *record.Record) bool { return before.Value.Value != nil && after.Value.Value == nil })
			problem := "a delete is written as a JSON null and not as a tombstone, so compaction never removes its key"
			if finding := p.reportOn(j, p.ValueConverter, author, problem, `for a compacted topic, use the unwrap's mode "delete-to-tombstone"`); finding != nil {
				finding.About("JSON null").advice(!p.createsCompactedTopics())
			}
			return
		}
	}
}

func (p *Pass) createsCompactedTopics() bool {
	return strings.Contains(p.Config.Get("topic.creation.default.cleanup.policy").Text, "compact")
}
