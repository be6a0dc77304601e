package reporter

import (
	"io"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/report"
)

func reportOfPipelines(pipelines ...pipeline) *report.Report {
	return &report.Report{Connectors: convert(pipelines, pipeline.connector)}
}

func sinkOf(name string, read ...string) pipeline {
	return pipeline{name: name, plugin: "S3SinkConnector", direction: report.Sink, topics: topics(read...)}
}

func testEnvironments() map[string]*report.Report {
	source := ordersSource
	source.topics = append(topics("shop.public.orders"), topics(numbered("shop.public.table_%d", 7)...)...)
	remote := sinkOf("clicks-archive", "clicks")
	remote.topics = passing("Avro", remote.topics...)
	remote.neighbours = neighbours("HttpSourceConnector", "clicks", "web-poll")
	subscriber := sinkOf("search")
	subscriber.topics, subscriber.neighbours = stages{{Kind: report.TopicStage, Name: `shop\.public\.o.*`, Pattern: true}}, ordersSink.neighbours
	crowd := convert(numbered("archive-%d", 12), func(name string) pipeline { return sinkOf(name, "shop.public.orders") })
	crowd[11].fails = "fails here"
	return map[string]*report.Report{
		"overview":         reportOfPipelines(ordersSink, source, remote, subscriber, sinkOf("audit", "audit.events"), testPipelines()["unknown"]),
		"overview-crowded": reportOfPipelines(append(crowd, source)...),
	}
}

func TestOverviews(t *testing.T) {
	for name, r := range testEnvironments() {
		golden(t, "diagrams/"+name+".md", written(t, func(w io.Writer) error { return OverviewMermaid(w, r) }))
		golden(t, "diagrams/"+name+".txt", written(t, formats(r, TextOptions{})["overview"]))
		golden(t, "diagrams/"+name+".labels", strings.Join(convert(overviews(r)[0].parts()[0].nodes, wholeText), ""))
	}
}

func TestLargeOverviewIsSplitWithinMermaidsLimits(t *testing.T) {
	names := numbered("%d"+strings.Repeat("<", 200), 300)
	pipelines := []pipeline{{name: "cdc", direction: report.Source, topics: topics(names...)}}
	for i, name := range names {
		sink := sinkOf(name, names[i:min(i+20, len(names))]...)
		sink.failure.DeadLetterTopic = "dlq"
		pipelines = append(pipelines, sink)
	}
	r := reportOfPipelines(pipelines...)
	drawn := 0
	for _, part := range overviews(r)[0].parts() {
		if size := len(part.mermaid()); size > 50_000 || len(part.edges) > 500 {
			t.Errorf("a part has %d bytes and %d edges", size, len(part.edges))
		}
		for _, n := range part.nodes {
			if n.kind == topicNode {
				drawn++
			}
		}
	}
	if drawn != len(names)+1 {
		t.Errorf("%d topics are drawn", drawn)
	}
	if got := written(t, func(w io.Writer) error { return OverviewMermaid(w, r) }); !strings.Contains(got, "part 2 of ") {
		t.Error("the split is not mentioned")
	}
}
