package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/report"
)

var nameMismatch = Rule{
	Rule: report.Rule{
		ID:          "name-mismatch",
		Severity:    report.Error,
		Summary:     "A REST body gives two different names.",
		Explanation: "`POST /connectors` answers 400 when `config.name` differs from the top-level `name`.",
		Bad:         restBody("", `    "name": "audit-copy",`+"\n"+auditTopics),
		Good:        restBody("", auditTopics),
	},
	Check: checkNameMismatch,
}

func checkNameMismatch(p *Pass) {
	if p.Dialect != connect.RESTBody {
		return
	}
	outer := p.get(connect.NameKey)
	for _, inner := range p.Dropped {
		if inner.Key == connect.NameKey && outer.Filled() && !inner.Unknown && inner.Kind != document.Null && inner.Value != outer.Text {
			p.Report(inner, "config.name is %s but the top-level name is %s, so Connect refuses the request; remove config.name", inner.Quoted(), outer.Setting.Quoted()).
				See(outer.Setting.Span(), "the top-level name")
		}
	}
}
