package rules

import (
	"cmp"
	"fmt"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

var routedTopicInvalid = Rule{
	Rule: report.Rule{
		ID:          "routed-topic-invalid",
		Severity:    report.Error,
		Summary:     "A source computes a topic name that Kafka refuses.",
		Explanation: "Nothing validates the name that comes out of a table's name, a prefix and the routers. It must have 1 to 249 letters, digits, dots, underscores and hyphens.",
		Bad:         source(router, "transforms.route.regex=(.*)", "transforms.route.replacement=logs/$1"),
		Good:        source(router, "transforms.route.regex=(.*)", "transforms.route.replacement=logs.$1"),
	},
	Check: checkRoutedTopicInvalid,
}

func checkRoutedTopicInvalid(p *Pass) {
	for _, j := range p.failures(topicRefused) {
		router := authorOf(j, "replacement", func(before, after *record.Record) bool { return before.Topic != after.Topic })
		fix := "rename it with RegexRouter"
		if router != nil {
			fix = "correct the router"
		} else if prefix := p.Config.Get("topic.prefix"); prefix.Filled() && isIllegalTopic(prefix.Text) {
			router, fix = prefix.Setting, "correct the prefix"
		}
		problem := fmt.Sprintf("records go to %s, which is not a legal topic name, so none is written", connect.Quote(j.Record.Topic.Name))
		if finding := p.reportOn(j, j.Stop.Stage, cmp.Or(router, j.Probe.Setting), problem, fix); finding != nil {
			finding.About(j.Probe.Record.Topic.Name)
		}
	}
}
