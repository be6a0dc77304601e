package rules

import (
	"maps"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var dlqLoop = Rule{
	Rule: report.Rule{
		ID:       "dlq-loop",
		Severity: report.Warning,
		Summary:  "Sinks read each other's dead letter topics.",
		Explanation: "Connect refuses a sink that reads its own dead letters, and cannot see a ring of several. A record that they all refuse goes round " +
			"for ever, and fills the topics.",
		Bad:  retryPair("audit"),
		Good: retryPair("audit-parked"),
	},
	CheckProject: checkDLQLoop,
}

func retryPair(secondDeadLetters string) []report.ExampleFile {
	const tolerant = "errors.tolerance=all\n"
	return append(sink(tolerant+deadLetters), example("retry.properties", "name=audit-retry\nconnector.class=FileStreamSink\ntopics=audit-dlq\n"+
		tolerant+strings.Replace(deadLetters, "audit-dlq", secondDeadLetters, 1)+"\n")...)
}

// maxDeadLettersRead bounds the dead letter topics that one pattern is tried on.
const maxDeadLettersRead = 200

// deadLetterGraph leads from a dead letter topic to the sinks that read it, and on to theirs.
type deadLetterGraph struct {
	readers map[string][]*connect.Connector
	// open holds the topics on the path being searched, and false for those that are done.
	open map[string]bool
}

func deadLettersOf(c *connect.Connector) connect.Value { return c.Config.Get(connect.DeadLetterKey) }

func checkDLQLoop(p *ProjectPass) {
	sinks := map[connect.Environment][]*connect.Connector{}
	for _, c := range p.Connectors {
		if c.Direction == report.Sink && deadLettersOf(c).Filled() && c.Config.Get(connect.ToleranceKey).Is("all") && runs(c) {
			sinks[c.Environment] = append(sinks[c.Environment], c)
		}
	}
	for _, group := range sinks {
		graph, topics := newDeadLetterGraph(group)
		for _, topic := range topics {
			graph.search(p, topic, nil)
		}
	}
}

func newDeadLetterGraph(sinks []*connect.Connector) (deadLetterGraph, []string) {
	graph := deadLetterGraph{map[string][]*connect.Connector{}, map[string]bool{}}
	for _, c := range sinks {
		graph.readers[deadLettersOf(c).Text] = nil
	}
	topics := slices.Sorted(maps.Keys(graph.readers))
	for _, c := range sinks {
		for _, topic := range subscribedAmong(c, topics) {
			// A sink that reads its own has a rule to itself.
			if readers, isDeadLetters := graph.readers[topic]; isDeadLetters && topic != deadLettersOf(c).Text {
				graph.readers[topic] = append(readers, c)
			}
		}
	}
	return graph, topics
}

// subscribedAmong returns a sink's listed topics, or those of some sorted ones that its pattern takes.
func subscribedAmong(c *connect.Connector, sorted []string) (topics []string) {
	pattern := compiled(c.Config.Get(connect.TopicsRegexKey))
	if pattern == nil {
		return c.Config.Get(connect.TopicsKey).Items()
	}
	prefix, _ := pattern.LiteralPrefix()
	first, _ := slices.BinarySearch(sorted, prefix)
	for _, topic := range sorted[first:min(len(sorted), first+maxDeadLettersRead)] {
		if !strings.HasPrefix(topic, prefix) {
			break
		}
		if taken, _ := pattern.Matches(topic); taken {
			topics = append(topics, topic)
		}
	}
	return topics
}

// search goes depth first from a topic that writer fills, and reports each sink that closes a ring.
func (g deadLetterGraph) search(p *ProjectPass, topic string, writer *connect.Connector) {
	if _, seen := g.open[topic]; seen {
		return
	}
	g.open[topic] = true
	for _, reader := range g.readers[topic] {
		next := deadLettersOf(reader)
		if !g.open[next.Text] {
			g.search(p, next.Text, reader)
		} else if writer.Name != reader.Name {
			p.Report(reader, next.Setting, "records in %s come back to this sink as the dead letters of %s, so one that every sink refuses goes round for ever; use a topic that none of them reads",
				next.Setting.Quoted(), connect.Quote(writer.Name)).About(writer.Name).See(deadLettersOf(writer).Setting.Span(), "they come back through this topic")
		}
	}
	g.open[topic] = false
}
