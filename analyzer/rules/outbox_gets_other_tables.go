package rules

import (
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/report"
)

var outboxGetsOtherTables = Rule{
	Rule: report.Rule{
		ID:       "outbox-gets-other-tables",
		Severity: report.Warning,
		Summary:  "An outbox router also receives the rows of other tables.",
		Explanation: "Debezium's EventRouter takes every change event for an outbox row, and throws when a column is missing. A table counts as an outbox " +
			"if its name says so.",
		Bad:  example("source.properties", outboxSource+"table.include.list=shop.outbox,shop.orders\n"),
		Good: example("source.properties", outboxSource+"table.include.list=shop.outbox\n"),
	},
	Check: func(p *Pass) { p.reportProblems(endpoint.OtherTables) },
}

const outboxSource = mysqlSource + "transforms=outbox\ntransforms.outbox.type=io.debezium.transforms.outbox.EventRouter\n"
