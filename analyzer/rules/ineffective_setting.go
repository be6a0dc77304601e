package rules

import (
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/report"
)

var ineffectiveSetting = Rule{
	Rule: report.Rule{
		ID:          "ineffective-setting",
		Severity:    report.Warning,
		Summary:     "A connector accepts a setting that its other settings keep from working.",
		Explanation: "The key counts only in another mode, or another value defeats it. The connector runs, and does not do what the setting asks.",
		Bad:         tableSink("pk.fields=order_id"),
		Good:        tableSink("pk.fields=order_id", "pk.mode=record_value"),
	},
	Check: func(p *Pass) { p.reportProblems(endpoint.NoEffect) },
}
