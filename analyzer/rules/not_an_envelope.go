package rules

import (
	"fmt"

	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

var notAnEnvelope = Rule{
	Rule: report.Rule{
		ID:          "not-an-envelope",
		Severity:    report.Warning,
		Summary:     "A Debezium transform never gets a change event, so it does nothing.",
		Explanation: "Debezium's transforms know a change event by its schema's name, and pass anything else through. JSON without schemas never qualifies, and nor does a row that is already unwrapped.",
		Bad:         sink(jsonValues, noSchemas, "transforms=unwrap", unwrapRewrite),
		Good:        sink(jsonValues, "transforms=unwrap", unwrapRewrite),
	},
	Check: checkNotAnEnvelope,
	role:  explainsShape,
}

func checkNotAnEnvelope(p *Pass) {
	for _, s := range p.skips(record.NotEnvelope, true) {
		data := s.Before(s.step).Value
		got, fix := "data that is already unwrapped", "run it before the unwrap, or remove it"
		if data.Schema == nil || record.TypeOf(data.Value) != record.StructType {
			got, fix = withArticle(flow.Shape(data.Value))+" with no envelope schema", "read the topic with a converter that keeps schemas, or unwrap on the source"
		}
		problem := fmt.Sprintf("%s gets %s, so it passes every record through unchanged", nameOf(s.stage), got)
		if finding := p.reportOn(s.Journey, s.stage, s.stage.Class.Setting, problem, fix); finding != nil {
			finding.About(readerOf(s.stage))
		}
	}
}
