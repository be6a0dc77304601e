package rules

import "github.com/connectlint/connectlint/analyzer/report"

const fileSink = `name=audit-file
connector.class=FileStreamSink
topics=audit
`

// UnusedIgnore has no check: the analyzer reports it once it has applied the settings.
var UnusedIgnore = Rule{
	Rule: report.Rule{
		ID:          "unused-ignore",
		Severity:    report.Warning,
		Summary:     "An ignore in the settings matches no finding.",
		Explanation: "The mistake was fixed, or the ignore's path, connector or key is misspelt. Left in place, it would hide the next such mistake without anyone deciding to.",
		Bad: []report.ExampleFile{
			{Name: ".connectlint.yml", Text: "ignore:\n  - rule: syntax\n    path: sink.properties\n    reason: Still being written.\n"},
			{Name: "sink.properties", Text: fileSink},
		},
		Good: example("sink.properties", fileSink),
	},
}
