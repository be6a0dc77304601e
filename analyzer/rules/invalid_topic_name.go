package rules

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var invalidTopicName = Rule{
	Rule: report.Rule{
		ID:       "invalid-topic-name",
		Severity: report.Error,
		Summary:  "A topic's name is not one that Kafka allows.",
		Explanation: "A name has 1 to 249 letters, digits, dots, underscores and hyphens. Connect does not check this, so the task fails when it first " +
			"uses the topic. `topics` takes no patterns.",
		Bad:  example("sink.properties", "name=audit-file\nconnector.class=FileStreamSink\ntopics=audit-.*\n"),
		Good: example("sink.properties", "name=audit-file\nconnector.class=FileStreamSink\ntopics.regex=audit-.*\n"),
	},
	Check: checkInvalidTopicName,
	role:  judgesValue,
}

func checkInvalidTopicName(p *Pass) {
	if p.Direction != report.Sink {
		return
	}
	if topics := p.get(connect.TopicsKey); topics.Filled() {
		names := topics.Items()
		if at := slices.IndexFunc(names, isIllegalTopic); at >= 0 {
			p.reportIllegalTopic(topics.Setting, names[at])
		}
	}
	if topic := p.get(connect.DeadLetterKey); topic.Filled() && isIllegalTopic(topic.Text) {
		p.reportIllegalTopic(topic.Setting, topic.Text)
	}
}

func (p *Pass) reportIllegalTopic(setting *connect.Setting, name string) {
	fix := `use up to 249 letters, digits, ".", "_" and "-"`
	if setting.Key == connect.TopicsKey && strings.ContainsAny(name, `*+?|[(^`) {
		fix = "put a pattern in topics.regex"
	}
	p.Report(setting, "%s is not a legal topic name, so the task fails when it uses it; %s", quotePart(setting, name), fix).assuming(p.DirectionGuessed)
}

// isIllegalTopic leaves an empty item to the list's own rule.
func isIllegalTopic(name string) bool { return name != "" && !connect.IsLegalTopic(name) }
