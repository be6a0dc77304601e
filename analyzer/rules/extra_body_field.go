package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/report"
)

var extraBodyField = Rule{
	Rule: report.Rule{
		ID:       "extra-body-field",
		Severity: report.Warning,
		Summary:  "A REST body has a field beside name, config and initial_state.",
		Explanation: "`POST /connectors` fails on any other top-level field, such as the `tasks` and `type` of a saved `GET` response. A tool that sends " +
			"only `config` is not refused, but then a setting outside `config` never reaches the connector.",
		Bad:  restBody(`  "type": "sink",`+"\n", auditTopics),
		Good: restBody("", auditTopics),
	},
	Check: checkExtraBodyField,
}

func checkExtraBodyField(p *Pass) {
	if p.Dialect != connect.RESTBody || p.Document.Syntax != document.JSON {
		return
	}
	var finding *Finding
	for _, entry := range p.Node.Entries {
		switch {
		case entry.Key == "name", entry.Key == "config", entry.Key == "initial_state", len(document.Placeholders(entry.Key)) > 0:
		case finding != nil:
			finding.See(entry.KeySpan, "so is this field")
		default:
			finding = p.ReportAt(entry.KeySpan, `%s is not part of a POST body, so Connect refuses this file if it is sent whole; remove it, or move a setting into "config"`,
				connect.Quote(entry.Key)).About("body")
		}
	}
}
