package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var dlqWithoutTolerance = Rule{
	Rule: report.Rule{
		ID:       "dlq-without-tolerance",
		Severity: report.Warning,
		Summary:  "A sink has a dead letter topic, but a bad record still stops it.",
		Explanation: "With `errors.tolerance=none`, the default, Connect writes the bad record to the dead letter topic and then fails the task. Its " +
			"offset is not committed, so the task fails again on each restart.",
		Bad:  sink(deadLetters),
		Good: sink("errors.tolerance=all", deadLetters),
	},
	Check: checkDLQWithoutTolerance,
}

func checkDLQWithoutTolerance(p *Pass) {
	topic, tolerance := p.get(connect.DeadLetterKey), p.get(connect.ToleranceKey)
	if p.Direction != report.Source && topic.Text != "" && !tolerance.Unknown && (tolerance.Setting == nil || tolerance.Text == "none") {
		p.Report(topic.Setting, `the first bad record will stop this task despite %s, because errors.tolerance is "none"; set it to "all"`, topic.Setting.Quoted())
	}
}
