package rules

import (
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/report"
)

var jdbcBulkMode = Rule{
	Rule: report.Rule{
		ID:          "jdbc-bulk-mode",
		Severity:    report.Note,
		Summary:     "A JDBC source sends the whole table again on every poll.",
		Explanation: "`mode=bulk` keeps no position, and polls every five seconds by default. An interval of an hour or more is taken as deliberate.",
		Bad:         polling("mode=bulk", "table.whitelist=orders"),
		Good:        polling(byID, "table.whitelist=orders"),
	},
	Check: func(p *Pass) { p.reportProblems(endpoint.Repeats) },
}
