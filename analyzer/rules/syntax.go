package rules

import "github.com/connectlint/connectlint/analyzer/report"

var syntax = Rule{
	Rule: report.Rule{
		ID:       "syntax",
		Severity: report.Error,
		Summary:  "A file that names a connector class cannot be read.",
		Explanation: "The file does not parse, even with its placeholders masked, so it cannot be deployed and nothing else in it was checked. " +
			"A file past one of connectlint's own limits gets this finding too, so that the check is never green for a file that it did not read.",
		Bad: example("sink.json", `{
  "name": "audit-file",
  "connector.class": "FileStreamSink"
  "topics": "audit"
}
`),
		Good: example("sink.json", `{
  "name": "audit-file",
  "connector.class": "FileStreamSink",
  "topics": "audit"
}
`),
	},
	CheckProject: func(p *ProjectPass) {
		for _, broken := range p.Broken {
			if broken.OverLimit {
				p.ReportAt(broken.Span, "this file was not checked, because %s; split or simplify it", broken.Message)
			} else {
				p.ReportAt(broken.Span, "this is not valid %s, so the connector cannot be deployed: %s", broken.Syntax, broken.Message)
			}
		}
	},
}
