package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var sinkInWorkerGroup = Rule{
	Rule: report.Rule{
		ID:          "sink-in-worker-group",
		Severity:    report.Error,
		Summary:     "A sink's consumer group is the worker's own group.",
		Explanation: "A sink consumes in the group `connect-NAME`, unless it overrides that. Workers coordinate in the group `group.id`, and reject a sink that would join it.",
		Bad:         withWorker(sink("consumer.override.group.id=connect-main")),
		Good:        withWorker(sink("consumer.override.group.id=audit")),
	},
	Check: checkSinkInWorkerGroup,
}

func checkSinkInWorkerGroup(p *Pass) {
	if p.Direction != report.Sink || p.Worker == nil || !p.Worker.Config.Lacks(connect.OffsetFileKey) {
		return
	}
	group, fix := p.Config.Get("consumer.override.group.id"), "choose another group"
	if group.Setting == nil && !group.Unknown {
		group, fix = p.Config.Get(connect.NameKey), "rename the connector"
		group.Text = "connect-" + group.Text
	}
	if own := p.WorkerValue(connect.GroupKey); group.Setting != nil && group.Filled() && own.Filled() && own.Text == group.Text {
		finding := p.Report(group.Setting, "this sink would consume in the group %s, which is the group.id of %s, so it is rejected; %s", connect.Quote(group.Text), p.theWorker(), fix)
		p.onWorker(finding, connect.GroupKey, "the worker's group").assuming(p.DirectionGuessed)
	}
}
