package rules

import (
	"fmt"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

var structAsText = Rule{
	Rule: report.Rule{
		ID:          "struct-as-text",
		Severity:    report.Warning,
		Summary:     "StringConverter writes a struct as Java prints it, which nothing can parse.",
		Explanation: "The topic then holds text such as `Struct{id=1}`. As a key it still partitions and compacts, so there the finding is a note unless `ValueToKey` made it.",
		Bad:         cdc(textValues),
		Good:        cdc(jsonValues),
	},
	Check: checkStructAsText,
}

func checkStructAsText(p *Pass) {
	if p.Direction != report.Source {
		return
	}
	for _, converter := range []*connect.Component{p.KeyConverter, p.ValueConverter} {
		for j := range p.rows() {
			if !converter.Is(stringConverterClass) || j.Outcome != report.Delivered || record.TypeOf(sideOf(converter, &j.Record).Value) != record.StructType {
				continue
			}
			problem := fmt.Sprintf("%s gets a struct, so StringConverter writes text such as Struct{id=1}", converter.Name)
			if finding := p.reportOn(j, converter, converter.Class.Setting, problem, "use a JSON or Avro converter, or take one field with ExtractField"); finding != nil {
				finding.About(converter.Name).advice(converter == p.KeyConverter && !slices.ContainsFunc(p.Transforms, makesKey))
			}
			break
		}
	}
}

func makesKey(transform *connect.Component) bool { return transform.Is(kafkaTransforms + "ValueToKey") }
