package rules

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var dlqAmongInputs = Rule{
	Rule: report.Rule{
		ID:       "dlq-among-inputs",
		Severity: report.Error,
		Summary:  "A sink reads its own dead letter topic.",
		Explanation: "Connect rejects a sink whose dead letter topic is in `topics` or matches `topics.regex`, because each bad record would go round " +
			"for ever.",
		Bad:  sink("errors.tolerance=all", "errors.log.enable=true", "errors.deadletterqueue.topic.name=audit"),
		Good: sink("errors.tolerance=all", "errors.log.enable=true", "errors.deadletterqueue.topic.name=audit-dlq"),
	},
	Check: checkDLQAmongInputs,
}

func checkDLQAmongInputs(p *Pass) {
	topic := p.get(connect.DeadLetterKey)
	if p.Direction == report.Source || !topic.Filled() {
		return
	}
	if input := p.subscriptionTo(topic.Text); input != nil {
		p.Report(topic.Setting, "the dead letter topic %s is among this sink's own %s, so %s; choose a name outside them", topic.Setting.Quoted(), input.Key, rejected).
			assuming(p.loosely(p.Framework, connect.DeadLetterKey)).See(input.Span(), "the sink reads it here")
	}
}

// subscriptionTo returns the setting that certainly makes a sink read a topic, or nil.
func (p *Pass) subscriptionTo(topic string) *connect.Setting {
	if topics := p.get(connect.TopicsKey); topics.Filled() && slices.Contains(topics.Items(), topic) {
		return topics.Setting
	}
	regex := p.get(connect.TopicsRegexKey)
	if pattern := compiled(regex); pattern != nil {
		if matches, _ := pattern.Matches(topic); matches {
			return regex.Setting
		}
	}
	return nil
}
