package rules

import (
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/report"
)

var conflictingSettings = Rule{
	Rule: report.Rule{
		ID:       "conflicting-settings",
		Severity: report.Error,
		Summary:  "A connector's settings are each valid, but do not go together.",
		Explanation: "One value needs a key that is missing, or rules out another value, so the connector is rejected, fails at start or fails on its first record. " +
			"A conflict that only newer releases have is a warning unless the version is known.",
		Bad:  tableSink("delete.enabled=true", "pk.mode=record_value"),
		Good: tableSink("delete.enabled=true", "pk.mode=record_key"),
	},
	Check: func(p *Pass) { p.reportProblems(endpoint.Conflict) },
}

// tableSink makes an example of a JDBC sink with more lines.
func tableSink(lines ...string) []report.ExampleFile {
	return pair(nil, "name=orders-table\nconnector.class=io.confluent.connect.jdbc.JdbcSinkConnector\ntopics=orders\n"+
		"connection.url=jdbc:postgresql://mart.example.com/mart\n", lines...)
}
