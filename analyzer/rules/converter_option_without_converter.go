package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var converterOptionWithoutConverter = Rule{
	Rule: report.Rule{
		ID:       "converter-option-without-converter",
		Severity: report.Warning,
		Summary:  "A converter option is set, but not the converter.",
		Explanation: "A connector's converter options count only when the connector also names the converter's class. Otherwise the worker's converter " +
			"runs with the worker's options. An option that the visible worker has too, with the same value, is not reported.",
		Bad:  sink("value.converter.schemas.enable=false"),
		Good: sink("value.converter=org.apache.kafka.connect.json.JsonConverter", "value.converter.schemas.enable=false"),
	},
	Check: checkConverterOptionWithoutConverter,
}

func checkConverterOptionWithoutConverter(p *Pass) {
	for _, converter := range p.Converters() {
		if !converter.Inherited || !p.lacks(converter.Name) {
			continue
		}
		var finding *Finding
		for _, option := range p.Config.WithPrefix(converter.Prefix) {
			switch {
			case p.Component.Plugin.Key(option.Key) != nil, workerAgrees(converter, option):
			case finding != nil:
				finding.See(option.Span(), "this is ignored too")
			default:
				finding = p.Report(option, "Connect ignores %s and uses the worker's converter with the worker's options, because %s is not set here; set it to the converter's class",
					keyOf(option), converter.Name).About(converter.Name)
				if class := converter.Class.Setting; class != nil {
					finding.See(class.Span(), "the worker's converter")
				}
			}
		}
	}
}

// workerAgrees tells whether an inherited converter has the option's value anyway.
func workerAgrees(converter *connect.Component, option *connect.Setting) bool {
	value := converter.Get(option.Key[len(converter.Prefix):])
	return !option.Unknown && value.Filled() && value.Is(connect.Trim(option.Value))
}
