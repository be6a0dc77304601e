package rules

import (
	"cmp"
	"strings"

	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

var converterFails = Rule{
	Rule: report.Rule{
		ID:          "converter-fails",
		Severity:    report.Error,
		Summary:     "A source's converter cannot write its records.",
		Explanation: "The converter does not take the record as the transforms leave it: `ByteArrayConverter` takes only bytes, a numeric converter only its own type, and Avro only field names made of letters, digits and underscores.",
		Bad:         cdc("value.converter=org.apache.kafka.connect.converters.ByteArrayConverter"),
		Good:        cdc(jsonValues),
	},
	Check: checkConverterFails,
}

func checkConverterFails(p *Pass) {
	for _, j := range p.failures(writeThrows) {
		stage, field := j.Stop.Stage, j.Stop.Fault.Field
		author := authorOf(j, field, func(before, after *record.Record) bool {
			_, was := flow.Lookup(sideOf(stage, before).Value, field)
			_, is := flow.Lookup(sideOf(stage, after).Value, field)
			return was != record.Present && is == record.Present
		})
		if author == nil {
			author = authorOf(j, "schema.name", func(before, after *record.Record) bool {
				was, is := sideOf(stage, before).Schema, sideOf(stage, after).Schema
				return was != nil && is != nil && was.Name != is.Name && strings.ContainsAny(is.Name, "- /@$")
			})
		}
		p.reportFailure(j, cmp.Or(author, stage.Class.Setting), "use a converter that can write "+withArticle(flow.Shape(sideOf(stage, &j.Record).Value)))
	}
}
