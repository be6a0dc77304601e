package rules

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/report"
)

var topicNotWritten = Rule{
	Rule: report.Rule{
		ID:       "topic-not-written",
		Severity: report.Warning,
		Summary:  "A sink reads a topic that no source writes, though one writes a name like it.",
		Explanation: "The sink runs and gets nothing. The names differ in case, in punctuation or by one part, such as the schema, or the sink " +
			"uses the name from before the source's router. If an application writes the topic, declare it in the settings.",
		Bad:  pair(source(), unsubscribedSink, "topics=Audit"),
		Good: pair(source(), unsubscribedSink, "topics=audit"),
	},
	Check: checkTopicNotWritten,
}

const unsubscribedSink = "name=audit-copy\nconnector.class=FileStreamSink\n"

func checkTopicNotWritten(p *Pass) {
	for _, miss := range p.Route.Missed {
		writer := miss.Writer.Route
		// Debezium's filters ignore case, so the table's real name may be the sink's.
		if strings.EqualFold(miss.Topic, miss.Writer.Written.Topic.Name) && endpoint.SourceOf(writer.Connector).Shape == endpoint.ChangeEvents {
			continue
		}
		p.Report(p.topicsSetting(), "no source here writes %s, so the sink may get nothing from it; did you mean %s, which %s writes?",
			connect.Quote(miss.Topic), connect.Quote(miss.Writer.Written.Topic.Name), connect.Quote(writer.Name)).
			About(miss.Topic).See(causeUpstream(miss.Writer, p.Component).Span(), connect.Quote(writer.Name)+" writes it here")
	}
}
