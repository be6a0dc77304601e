package rules

import (
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/report"
)

var nonScalarValue = Rule{
	Rule: report.Rule{
		ID:       "non-scalar-value",
		Severity: report.Error,
		Summary:  "A value is a list, a map or null.",
		Explanation: "A connector's config maps strings to strings. Numbers and booleans are turned into text, and anything else is refused. Write a " +
			"list as one string with commas.",
		Bad:  restBody("", `    "topics": ["audit", "logins"]`),
		Good: restBody("", `    "topics": "audit,logins"`),
	},
	Check: checkNonScalarValue,
}

func checkNonScalarValue(p *Pass) {
	for _, setting := range p.Config.Settings {
		switch {
		case setting.Unknown || setting.Implied:
		case setting.Kind == document.List:
			p.Report(setting, "%s is a list, so the connector is refused; write one string, with commas between the items", keyOf(setting))
		case setting.Kind == document.Map:
			p.Report(setting, "%s is a map, so the connector is refused; write each key in full with dots, or quote the text", keyOf(setting))
		case setting.Kind == document.Null:
			// kubectl apply drops a null before an operator sees it, and Connect before 3.2 took one. Validation overlooks it
			// in a key that the connector itself validates, but creating the connector still fails.
			p.Report(setting, "%s is null, so the connector is refused; give it a value, or remove the key", keyOf(setting)).
				assuming(p.Dialect.InKubernetes() || p.Framework.Versions.Before("3.2"))
		}
	}
}
