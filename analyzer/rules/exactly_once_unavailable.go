package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var exactlyOnceUnavailable = Rule{
	Rule: report.Rule{
		ID:       "exactly-once-unavailable",
		Severity: report.Error,
		Summary:  "A source requires exactly-once delivery from a worker that does not offer it.",
		Explanation: "A distributed worker rejects `exactly.once.support=required` unless its own `exactly.once.source.support` is `enabled`. A standalone " +
			"worker, and one before Kafka 3.3, runs the connector without the guarantee.",
		Bad:  withWorker(source("exactly.once.support=required")),
		Good: withWorker(source("exactly.once.support=required"), connect.ExactlyOnceKey+"=enabled"),
	},
	Check: checkExactlyOnceUnavailable,
}

func checkExactlyOnceUnavailable(p *Pass) {
	asked := p.get("exactly.once.support")
	if p.Direction != report.Source || !asked.Is("required") || !p.WorkerValue(connect.ExactlyOnceKey).Is("disabled", "preparing") {
		return
	}
	var finding *Finding
	if !p.Worker.Config.Lacks(connect.OffsetFileKey) || p.Framework.Versions.Before("3.3") {
		finding = p.Report(asked.Setting, "%s cannot deliver exactly once and ignores this, so records may repeat; use a distributed worker of Kafka 3.3 or later", p.theWorker())
		finding.AtMost(report.Warning)
	} else {
		finding = p.Report(asked.Setting, "%s has not enabled exactly-once delivery, so it rejects a connector that requires it; set %s to enabled there, or ask for \"requested\" here",
			p.theWorker(), connect.ExactlyOnceKey)
	}
	p.onWorker(finding, connect.ExactlyOnceKey, "the worker").assuming(p.DirectionGuessed)
}
