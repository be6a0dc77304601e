package rules

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var quotedValue = Rule{
	Rule: report.Rule{
		ID:       "quoted-value",
		Severity: report.Error,
		Summary:  "A .properties value is wrapped in quotes.",
		Explanation: "A `.properties` file has no quoting, so the quotes become part of the value. The finding is an error when the value is then " +
			"refused.",
		Bad:  sink(`file="/var/log/audit.txt"`),
		Good: sink("file=/var/log/audit.txt"),
	},
	Check: checkQuotedValue,
	role:  explainsValue,
}

func checkQuotedValue(p *Pass) {
	for _, setting := range p.propertyValues() {
		// A database may need the quotes around a table's or a column's name.
		if isWrapped(connect.Trim(setting.Value)) && !holdsCode(setting.Key) && !containsAny(setting.Key, "table", "column") {
			p.Report(setting, "a .properties file keeps quotes, so they become part of the value of %s; remove them", keyOf(setting)).AtMost(report.Warning)
		}
	}
}

func isWrapped(text string) bool {
	return len(text) >= 2 && (text[0] == '"' || text[0] == '\'') && strings.IndexByte(text[1:], text[0]) == len(text)-2
}
