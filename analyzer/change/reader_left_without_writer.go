package change

import (
	"cmp"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

var readerLeftWithoutWriter = Rule{
	Rule: warning(report.Rule{
		ID:      "reader-left-without-writer",
		Summary: "A sink's topic loses the only connector that wrote it.",
		Explanation: "The sink keeps running and looks healthy, with nothing new to read. If an application writes the topic from now on, declare it under " +
			"`topics` in `.connectlint.yml`.",
		Before: append(poll(crmTopics), sink()...),
		After:  sink(),
	}),
	checkAll: checkReadersLeft,
}

func checkReadersLeft(p *pass) {
	for _, writer := range p.base.Connectors {
		left := p.stranded[writer]
		// The finding on the writer's own line names them.
		if left == nil || slices.ContainsFunc(p.dangers, func(found *danger) bool {
			return found.Connector == p.after[writer] && len(found.Related) > 0 && found.Related[0].Span == subscriptionOf(left[0].Connector).Span() && found.Rule != &moreDataLeaves.Rule
		}) {
			continue
		}
		fate := "is removed"
		if p.after[writer] != nil {
			fate = "no longer does"
		}
		var readers []*flow.Route
		topics := map[*flow.Route][]string{}
		for _, link := range left {
			if topics[link.Route] = append(topics[link.Route], link.Topic); len(topics[link.Route]) == 1 {
				readers = append(readers, link.Route)
			}
		}
		for _, reader := range readers {
			setting := subscriptionOf(reader.Connector)
			p.warnAt(reader.Connector, setting.Span(), writer.Name, "only %s wrote %s, and it %s, so this sink keeps running with nothing new to read there; point it at the new topic, or remove it once it has drained",
				connect.Quote(writer.Name), quoted(topics[reader]), fate).Setting = setting
		}
	}
}

func subscriptionOf(sink *connect.Connector) *connect.Setting {
	return cmp.Or(sink.Config.Setting(connect.TopicsKey), sink.Config.Setting(connect.TopicsRegexKey), sink.Anchor())
}

// findStranded lists, for each of the base's writers, the head's sinks that it leaves on a topic which nothing writes.
func (c *Comparison) findStranded() {
	var changed []*flow.Route
	for _, route := range c.head.Routes {
		if d := c.deltas[route.Connector]; d != nil && route.Direction != report.Sink {
			changed = append(changed, route)
		}
	}
	for _, writer := range c.base.Routes {
		if writer.Direction != report.Source || c.deltas[writer.Connector] == nil && c.deltas[c.after[writer.Connector]] == nil {
			continue
		}
		for _, link := range writer.Neighbours {
			reader := c.routes[c.after[link.Connector]]
			mayWrite := func(source *flow.Route) bool {
				takesOver := source.Connector == c.after[writer.Connector] || c.before[source.Connector] == nil
				return source.Environment.Wider() == reader.Environment.Wider() && writes(source, link.Topic, takesOver)
			}
			if reader != nil && waitsOn(reader, link.Topic) && !slices.ContainsFunc(changed, mayWrite) {
				c.stranded[writer.Connector] = append(c.stranded[writer.Connector], flow.Link{Route: reader, Topic: link.Topic})
			}
		}
	}
}

// waitsOn tells whether a sink subscribes to a topic that has no visible writer. A pattern waits only if it takes no other.
func waitsOn(reader *flow.Route, topic string) bool {
	if slices.ContainsFunc(reader.Neighbours, func(link flow.Link) bool { return link.Topic == topic }) {
		return false
	}
	if regex := reader.Config.Get(connect.TopicsRegexKey); regex.Filled() {
		return endpoint.Matches(regex.Text, topic) && len(reader.Neighbours) == 0
	}
	return slices.Contains(reader.Config.Get(connect.TopicsKey).Items(), topic)
}

// writes tells whether a source may write a topic. With unseen, so may one whose topics we cannot follow.
func writes(source *flow.Route, topic string, unseen bool) bool {
	return unseen && len(source.Journeys) == 0 || slices.ContainsFunc(source.Journeys, func(j *flow.Journey) bool {
		switch written := j.Record.Topic; {
		case j.Outcome == report.Filtered:
			return false
		case j.Outcome != report.Delivered || written.Kind == record.UnknownTopic:
			return unseen && j.Probe.Event == endpoint.Row
		case written.Kind == record.PatternTopic:
			return endpoint.Matches(written.Name, topic)
		default:
			return written.Name == topic
		}
	})
}
