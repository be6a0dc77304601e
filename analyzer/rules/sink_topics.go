package rules

import (
	"cmp"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var sinkTopics = Rule{
	Rule: report.Rule{
		ID:          "sink-topics",
		Severity:    report.Error,
		Summary:     "A sink has both topics and topics.regex, or neither.",
		Explanation: "Connect rejects a sink unless exactly one of the two is set. A blank value counts as not set.",
		Bad:         sink("topics.regex=audit-.*"),
		Good:        example("sink.properties", fileSink),
	},
	Check: checkSinkTopics,
}

func checkSinkTopics(p *Pass) {
	if p.Direction != report.Sink {
		return
	}
	switch topics, regex := p.get(connect.TopicsKey), p.get(connect.TopicsRegexKey); {
	case topics.Filled() && regex.Filled():
		p.Report(regex.Setting, "topics.regex %s is set beside topics, so %s; keep one of them", regex.Setting.Quoted(), rejected).
			assuming(p.DirectionGuessed).See(topics.Setting.Span(), "topics is set here")
	case topics.Empty() && regex.Empty():
		p.Report(cmp.Or(topics.Setting, regex.Setting), "this sink names no topic to read, so %s; set topics or topics.regex", rejected).
			assuming(p.DirectionGuessed).About("no topics")
	}
}
