package rules

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/report"
)

var jdbcQueryBroken = Rule{
	Rule: report.Rule{
		ID:       "jdbc-query-broken",
		Severity: report.Error,
		Summary:  "A JDBC source cannot track its position in a query or a table.",
		Explanation: "The incremental modes append a WHERE and an ORDER BY to the query's text, and then read the tracking columns from each row by their bare " +
			"names. SQL errors are retried without end by default, so the task can stay RUNNING while nothing arrives.",
		Bad:  polling(byID, "query=SELECT id, total FROM orders WHERE total > 0"),
		Good: polling(byID, "query=SELECT * FROM (SELECT id, total FROM orders WHERE total > 0) t"),
	},
	Check: func(p *Pass) { p.reportProblems(endpoint.BrokenQuery) },
}

const byID = "mode=incrementing\nincrementing.column.name=id"

// polling makes an example of a JDBC source with more lines.
func polling(lines ...string) []report.ExampleFile {
	return example("source.properties", "name=orders-poll\nconnector.class=io.confluent.connect.jdbc.JdbcSourceConnector\n"+
		"connection.url=jdbc:postgresql://db.example.com/shop\ntopic.prefix=shop\n"+strings.Join(lines, "\n")+"\n")
}
