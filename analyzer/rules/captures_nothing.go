package rules

import (
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/report"
)

const capturesNothingID = "captures-nothing"

var capturesNothing = Rule{
	Rule: report.Rule{
		ID:       capturesNothingID,
		Severity: report.Error,
		Summary:  "A source's filter leaves out a table or a column that it was meant to take.",
		Explanation: "Debezium matches each item against a whole `schema.table` name (`database.table` for MySQL and MariaDB), and a table must pass every " +
			"filter. `column.include.list` applies to all tables, the signal table too. A JDBC source's `table.whitelist` takes no patterns. The connector " +
			"usually runs on, and writes nothing.",
		Bad:  example("source.properties", mysqlSource+"table.include.list=orders\n"),
		Good: example("source.properties", mysqlSource+"table.include.list=shop.orders\n"),
	},
	Check: func(p *Pass) { p.reportProblems(endpoint.NotCaptured) },
}

const mysqlSource = "name=shop-cdc\nconnector.class=io.debezium.connector.mysql.MySqlConnector\ndatabase.hostname=db.example.com\ndatabase.user=cdc\n" +
	"database.server.id=5401\ntopic.prefix=shop\nschema.history.internal.kafka.topic=shop-history\nschema.history.internal.kafka.bootstrap.servers=kafka:9092\n"
