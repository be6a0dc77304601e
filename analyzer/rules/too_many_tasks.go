package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var tooManyTasks = Rule{
	Rule: report.Rule{
		ID:       "too-many-tasks",
		Severity: report.Error,
		Summary:  "tasks.max is higher than the connector can use.",
		Explanation: "Debezium's MySQL, MariaDB and Oracle connectors throw when asked for more than one task, and then run none. Other connectors just " +
			"start fewer, so the finding is a note: a JDBC source has one task for each table, and one for a query.",
		Bad:  source("tasks.max=4"),
		Good: source("tasks.max=1"),
	},
	Check: checkTooManyTasks,
}

// ceiling is how many tasks a connector can use.
type ceiling struct {
	// throws tells that taskConfigs refuses a higher number.
	throws bool
	// onePer is the list whose items each get a task. Without one there is a single task.
	onePer string
}

var ceilings = map[string]ceiling{
	"io.debezium.connector.mysql.MySqlConnector":               {throws: true},
	"io.debezium.connector.mariadb.MariaDbConnector":           {throws: true},
	"io.debezium.connector.oracle.OracleConnector":             {throws: true},
	"io.debezium.connector.postgresql.PostgresConnector":       {},
	"io.debezium.connector.sqlserver.SqlServerConnector":       {onePer: "database.names"},
	"io.confluent.connect.jdbc.JdbcSourceConnector":            {onePer: "table.whitelist"},
	"io.aiven.connect.jdbc.JdbcSourceConnector":                {onePer: "table.whitelist"},
	"org.apache.kafka.connect.file.FileStreamSourceConnector":  {},
	"org.apache.kafka.connect.mirror.MirrorHeartbeatConnector": {},
}

func checkTooManyTasks(p *Pass) {
	tasks := p.get(connect.TasksKey)
	asked, isNumber := tasks.Int()
	if !isNumber || asked < 2 || p.Component.Plugin == nil {
		return
	}
	limit, found := ceilings[p.Component.Plugin.Class]
	if !found {
		return
	}
	if limit.throws {
		p.Report(tasks.Setting, "%s is %d, but %s throws above 1, so no task starts; set it to 1", keyOf(tasks.Setting), asked, readerOf(p.Component))
	} else if usable, why := p.usableTasks(limit); usable > 0 && int64(usable) < asked {
		p.Report(tasks.Setting, "%s is %d, but %s runs %s, so the rest add nothing; set it to %d", keyOf(tasks.Setting), asked, readerOf(p.Component), why, usable).AtMost(report.Note)
	}
}

// usableTasks returns 0 when the files do not tell.
func (p *Pass) usableTasks(limit ceiling) (count int, why string) {
	if limit.onePer == "" {
		return 1, "only one task"
	}
	if p.Component.Plugin.Key("query") != nil && p.get("query").Filled() {
		return 1, "a query in one task"
	}
	if list := p.get(limit.onePer); list.Filled() {
		return len(list.Items()), "one task for each item of " + limit.onePer
	}
	return 0, ""
}
