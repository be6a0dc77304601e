package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/report"
)

var tooManyTasks = Rule{
	Rule: report.Rule{
		ID:       "too-many-tasks",
		Severity: report.Error,
		Summary:  "tasks.max is higher than the connector can use.",
		Explanation: "Debezium's MySQL, MariaDB and Oracle connectors throw when asked for more than one task, and then run none. Other connectors just " +
			"start fewer, so the finding is a note: a JDBC source has one task for each table, and one for a query, and a sink can use one for each partition that " +
			"a `KafkaTopic` or the settings give its topics.",
		Bad:  source("tasks.max=4"),
		Good: source("tasks.max=1"),
	},
	Check: checkTooManyTasks,
}

func checkTooManyTasks(p *Pass) {
	tasks, ceilingOf := p.get(connect.TasksKey), endpoint.Of(p.Connector).Tasks
	asked, isNumber := tasks.Int()
	if isNumber && p.Direction == report.Sink {
		p.checkPartitions(tasks.Setting, asked)
	}
	if !isNumber || asked < 2 || ceilingOf == nil {
		return
	}
	switch limit := ceilingOf(p.Connector); {
	case limit.Throws:
		p.Report(tasks.Setting, "%s is %d, but %s throws above 1, so no task starts; set it to 1", keyOf(tasks.Setting), asked, readerOf(p.Component))
	case limit.Tasks > 0 && int64(limit.Tasks) < asked:
		p.Report(tasks.Setting, "%s is %d, but %s runs %s, so the rest add nothing; set it to %d", keyOf(tasks.Setting), asked, readerOf(p.Component), limit.Why, limit.Tasks).AtMost(report.Note)
	}
}

func (p *Pass) checkPartitions(tasks *connect.Setting, asked int64) {
	topics := p.get(connect.TopicsKey)
	if !topics.Filled() || p.Topics == nil {
		return
	}
	var total int64
	var declaration *connect.Setting
	for _, topic := range topics.Items() {
		partitions := p.Topics.Partitions(p.Connector, topic)
		count, known := partitions.Int()
		if !known || count < 1 {
			return
		}
		total, declaration = total+count, partitions.Setting
	}
	if total < asked {
		p.Report(tasks, "%s is %d, but a partition has one reader and this sink's topics have %d, so the other tasks stay idle; set it to %[3]d, or add partitions", keyOf(tasks), asked, total).
			See(declaration.Span(), "the partitions").AtMost(report.Note)
	}
}
