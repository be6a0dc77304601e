package reporter

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/report"
)

func testPipelines() map[string]pipeline {
	twelve := ordersSink
	twelve.transforms = stages{
		gated(tombstones, filter("dropDeletes")),
		transform("unwrap", "ExtractNewRecordState"),
		transform("flatten", "Flatten$Value", "delimiter: _"),
		transform("rename", "ReplaceField$Value", "renames: ts:created_at"),
		gated(orderTopics, transform("cast", "Cast$Value", "spec: total:float64")),
		transform("mask", "MaskField$Value", "fields: email, phone"),
		transform("time", "TimestampConverter$Value", "field: created_at", "target.type: Timestamp"),
		transform("stamp", "InsertField$Value", "timestamp.field: loaded_at"),
		transform("makeKey", "ValueToKey", "fields: id"),
		transform("extractKey", "ExtractField$Key", "field: id"),
		transform("dropHeaders", "DropHeaders", "headers: trace"),
		transform("route", "RegexRouter", `regex: shop\.public\.(.*)`, "replacement: $1"),
	}
	twelve.transforms = append(passing("envelope", twelve.transforms[0]), passing("row", twelve.transforms[1:]...)...)
	twelve.converters, twelve.fails = passing("envelope", twelve.converters...), ""
	twelve.transforms[11].RoutedTo, twelve.transforms[6].Fails = []string{"orders", "users", "refunds"}, "fails on a heartbeat"
	long := strings.Repeat("WAREHOUSE_EU.", 20)
	fromWorker := converter("value", "AvroConverter")
	fromWorker.Inherited, fromWorker.Location = true, at("workers/connect-distributed.properties", 7)
	pipelines := map[string]pipeline{
		"source": ordersSource,
		"sink":   ordersSink,
		"twelve": twelve,
		"guessed": {
			name: "audit", plugin: "AuditSink", direction: report.Sink, guessed: true,
			topics:     stages{{Kind: report.TopicStage, Name: `audit\..*`, Pattern: true}},
			converters: stages{converter("key", ""), failing(fromWorker, "fails here")},
			failure:    report.FailurePath{Tolerance: report.RecordSkipped},
		},
		"unknown": {
			name: "bridge", plugin: "Bridge", direction: report.UnknownDirection,
			transforms: stages{gated(report.Gate{Name: "missing"}, report.Stage{Kind: report.TransformStage, Name: "${EXTRA}", Unknown: true})},
			converters: stages{converter("key", "StringConverter"), {Kind: report.ConverterStage, Name: "value.converter", Unknown: true}},
			topics:     stages{{Kind: report.TopicStage, Name: "${TOPIC}", Unknown: true}, {Kind: report.TopicStage, Unknown: true}},
			failure:    report.FailurePath{Tolerance: report.UnknownTolerance, Logged: true},
		},
		"gates": {
			name: "filter-only", plugin: "S3SinkConnector", direction: report.Sink, topics: topics("orders", "refunds", "users"),
			transforms: stages{gated(orderTopics, filter("dropOrders")), gated(notTombstones, transform("hoist", "HoistField$Value"))},
			failure:    report.FailurePath{DeadLetterTopic: "dlq"},
		},
		"filters": {
			name: "outbox", plugin: "PostgresConnector", direction: report.Source, topics: stages{{Kind: report.TopicStage, Unknown: true}},
			transforms: append(slices.Repeat(stages{gated(orderTopics, filter("dropOrders"))}, 4), twelve.transforms[11]),
		},
		"long-names": {
			name: long, plugin: long, direction: report.Sink, topics: topics(long, long+"2"),
			transforms: stages{gated(report.Gate{Name: long, Plugin: long}, routed(transform(long, long, "regex: "+long), long))},
			failure:    report.FailurePath{DeadLetterTopic: long},
		},
		"capped": {
			name: "everything", plugin: "MySqlConnector", direction: report.Source, details: numbered("option: %d", 9),
			transforms: convert(numbered("step%d", 300), func(alias string) report.Stage { return transform(alias, "Cast$Value") }),
			topics:     topics(numbered("shop.inventory.table_%d", 500)...),
			neighbours: neighbours("S3SinkConnector", "shop.inventory.table_1", numbered("archive-%d", 40)...),
		},
	}
	for i, name := range numbered("awkward-%d", 3) {
		pipelines[name] = awkwardPipeline(slices.Collect(slices.Chunk(awkward, 12))[i])
	}
	return pipelines
}

// The browser suite renders each .md file, and expects each node to show its line of the .labels file.
func TestDiagrams(t *testing.T) {
	connectors := map[string]report.Connector{"edited-source": editedSource(), "edited-sink": editedSink()}
	for name, p := range testPipelines() {
		connectors[name] = p.connector()
	}
	for name, c := range connectors {
		t.Run(name, func(t *testing.T) {
			r := &report.Report{Connectors: []report.Connector{c}}
			golden(t, "diagrams/"+name+".md", DiagramComment(c, permalink))
			golden(t, "diagrams/"+name+".txt", written(t, func(w io.Writer) error { return DrawText(w, r, TextOptions{}) }))
			golden(t, "diagrams/"+name+".labels", strings.Join(convert(pipelineGraph(&c).nodes, wholeText), ""))
		})
	}
}

func wholeText(n node) string {
	texts := append([]string{badge(n.edit), n.title, n.caption}, convert(n.lines, line.marked)...)
	for _, fault := range n.faults {
		texts = append(texts, faultSign, fault)
	}
	return spellInvisible(strings.TrimSpace(strings.Join(texts, " "))) + "\n"
}

func TestDrawMermaidFencesEachConnector(t *testing.T) {
	r := pullRequest()
	got := written(t, func(w io.Writer) error { return DrawMermaid(w, r) })
	want := "```mermaid\n" + Mermaid(r.Connectors[0]) + "```\n\n```mermaid\n" + Mermaid(r.Connectors[1]) + "```\n"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestLargestDiagramFitsMermaidAndAComment(t *testing.T) {
	text := strings.Repeat("<", 5000)
	many := slices.Repeat([]string{text}, 50)
	c := pipeline{
		name: text, plugin: text, details: many, direction: report.Sink, topics: topics(many...),
		converters: stages{converter("key", text, many...), converter("value", text, many...)},
		transforms: slices.Repeat(stages{gated(report.Gate{Name: text, Plugin: text, Details: many}, failing(routed(transform(text, text, many...), many...), "fails here"))}, 50),
		failure:    report.FailurePath{DeadLetterTopic: text},
	}.connector()
	c.File = "sink.json"
	if size := len(Mermaid(c)); size > 50_000 {
		t.Errorf("the diagram has %d bytes", size)
	}
	if size := len(DiagramComment(c, permalink)); size > 60_000 {
		t.Errorf("the comment has %d bytes", size)
	}
}

func TestManualShowsARealDiagram(t *testing.T) {
	manual, err := os.ReadFile("../docs/output.md")
	if err != nil {
		t.Fatal(err)
	}
	r := &report.Report{Connectors: []report.Connector{ordersSink.connector()}}
	for _, format := range []string{"mermaid", "draw"} {
		if drawn := written(t, formats(r, TextOptions{})[format]); !strings.Contains(string(manual), drawn) {
			t.Errorf("docs/output.md should show\n%s", drawn)
		}
	}
}
