package reporter

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/connectlint/connectlint/analyzer/report"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func golden(t *testing.T, name, got string) {
	t.Helper()
	file := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(file, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if changes := diff.Diff(file, want, "got", []byte(got)); changes != nil {
		t.Errorf("run with -update if this is intended:\n%s", changes)
	}
}

func written(t testing.TB, write func(io.Writer) error) string {
	t.Helper()
	var output bytes.Buffer
	if err := write(&output); err != nil {
		t.Fatal(err)
	}
	return output.String()
}

func permalink(at report.Location) string {
	return fmt.Sprintf("https://github.example/o/r/blob/main/%s#L%d", at.File, at.Line)
}

func at(file string, line int) report.Location {
	return report.Location{File: file, Line: line, Column: 5, EndColumn: 20}
}

func transform(alias, plugin string, details ...string) report.Stage {
	return report.Stage{Kind: report.TransformStage, Name: alias, Plugin: plugin, Details: details}
}

func filter(alias string) report.Stage {
	stage := transform(alias, "Filter")
	stage.Drops = true
	return stage
}

func gated(gate report.Gate, stage report.Stage) report.Stage {
	stage.Gate = &gate
	return stage
}

func converter(part, plugin string, details ...string) report.Stage {
	return report.Stage{Kind: report.ConverterStage, Name: part + ".converter", Plugin: plugin, Details: details, Inherited: plugin == ""}
}

func topics(names ...string) []report.Stage {
	return convert(names, func(name string) report.Stage { return report.Stage{Kind: report.TopicStage, Name: name} })
}

// passing gives each stage what it passes on.
func passing(cargo string, list ...report.Stage) stages {
	return convert(list, func(stage report.Stage) report.Stage {
		stage.Carries = cargo
		return stage
	})
}

func routed(stage report.Stage, names ...string) report.Stage {
	stage.RoutedTo = names
	return stage
}

func failing(stage report.Stage, how string) report.Stage {
	stage.Fails = how
	return stage
}

func neighbours(plugin, topic string, names ...string) []report.Neighbour {
	return convert(names, func(name string) report.Neighbour {
		return report.Neighbour{Name: name, Plugin: plugin, Topic: topic, Location: at("connectors/"+name+".json", 3)}
	})
}

func numbered(format string, n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprintf(format, i+1))
	}
	return names
}

type stages = []report.Stage

// pipeline describes a connector for a test.
type pipeline struct {
	name, plugin                   string
	details                        []string
	direction                      report.Direction
	guessed                        bool
	topics, converters, transforms stages
	failure                        report.FailurePath
	// emits and fails are about the connector's own stage.
	emits, fails string
	neighbours   []report.Neighbour
}

func (p pipeline) connector() report.Connector {
	if p.converters == nil {
		p.converters = stages{converter("key", ""), converter("value", "")}
	}
	own := stages{{Kind: report.ConnectorStage, Name: p.name, Plugin: p.plugin, Details: p.details, Carries: p.emits, Fails: p.fails}}
	c := report.Connector{
		Name: p.name, Location: at("connectors/"+p.name+".json", 1), Class: "example." + p.plugin, ID: "id-" + p.name,
		Direction: p.direction, DirectionGuessed: p.guessed, Failure: p.failure, Neighbours: p.neighbours, Environment: "deploy",
		Stages: slices.Concat(own, p.transforms, p.converters, p.topics),
	}
	if p.direction == report.Sink {
		c.Stages = slices.Concat(p.topics, p.converters, p.transforms, own)
	}
	return c
}

var (
	tombstones    = report.Gate{Name: "isTombstone", Plugin: "RecordIsTombstone"}
	notTombstones = report.Gate{Name: "isTombstone", Plugin: "RecordIsTombstone", Negate: true}
	orderTopics   = report.Gate{Name: "isOrder", Plugin: "TopicNameMatches", Details: []string{`pattern: shop\.public\.order.*`}}

	ordersSource = pipeline{
		name: "shop-cdc", plugin: "PostgresConnector", direction: report.Source,
		details:    []string{"table.include.list: public.orders,public.users"},
		emits:      "envelope",
		transforms: passing("row", transform("unwrap", "ExtractNewRecordState")),
		converters: append(stages{converter("key", "")}, passing("JSON with schemas", converter("value", "JsonConverter"))...),
		neighbours: neighbours("JdbcSinkConnector", "shop.public.orders", "orders-sink"),
		topics:     topics("shop.public.orders", "shop.public.users"),
	}
	ordersSink = pipeline{
		name: "orders-sink", plugin: "JdbcSinkConnector", direction: report.Sink, details: []string{"insert.mode: upsert"},
		topics:     passing("JSON with schemas", topics("shop.public.orders")...),
		neighbours: neighbours("PostgresConnector", "shop.public.orders", "shop-cdc"),
		converters: passing("row", converter("key", "StringConverter"), converter("value", "JsonConverter", "schemas.enable: true")),
		transforms: passing("row",
			gated(notTombstones, transform("mask", "MaskField$Value", "fields: email, phone")),
			routed(transform("route", "RegexRouter", `regex: shop\.public\.(.*)`, "replacement: $1"), "orders"),
		),
		fails:   "fails on a tombstone",
		failure: report.FailurePath{Tolerance: report.RecordSkipped, Logged: true, DeadLetterTopic: "orders-dlq"},
	}
)

// awkward is text that Markdown, Mermaid, a terminal or a workflow's log would act on.
var awkward = []string{
	`say "hi" \" 'x'`, "`tick`", "``` fence", "<topic> a<b (?<n>.*)", "<img src=x> <!-- c --> </details>", "$$a$$ $x$ ${topic} $1.$2",
	"#35; &amp; &#64;", `a\nb c\\`, "fa:fa-user", "direction TB", "direction\u00a0LR", "end", "%%{init: {}}%%", "**b** _i_ __u__ ~~s~~",
	"@octocat @org/team", "#12 GH-12 o/r#1 deadbeef", ":smile: :+1:", "https://example.com www.example.com a@example.com",
	"[a](b) ![c](d) [^1]", "1. one", "- item", "# title", "a|b --> c;", "ﬂ°°35¶ß", "注文トピック 🎉 é", "a\nb\r\x1b[31m\u202e\xff",
	"::error::x", "##[error]x", "style x fill:#f00;", "classDef a b:#1;", "---", "  ", "click n0 href", "a  b",
}

func awkwardPipeline(texts []string) pipeline {
	p := pipeline{name: texts[0], plugin: texts[1], direction: report.Sink, topics: topics(texts[:2]...)}
	p.converters = stages{converter("value", texts[2], texts[3])}
	p.failure.DeadLetterTopic = texts[4]
	for _, text := range texts {
		p.transforms = append(p.transforms, transform(text, text, text))
	}
	p.neighbours, p.transforms[1].RoutedTo = neighbours(texts[4], texts[0], texts[2:4]...), texts[3:]
	p.transforms[0].Gate = &report.Gate{Name: texts[3], Plugin: texts[4], Details: texts[:1]}
	return p
}

var exampleRules = []report.Rule{{
	ID: "dlq-without-tolerance", Severity: report.Error, Summary: "A dead letter topic is set, but errors.tolerance is none.",
	Explanation: "The first bad record reaches the dead letter topic and then stops the task, because `errors.tolerance` is still `none`.\n\nSet it to `all`.",
	Bad:         []report.ExampleFile{{Name: "sink.properties", Text: "errors.deadletterqueue.topic.name=dlq\n"}},
	Good:        []report.ExampleFile{{Name: "sink.properties", Text: "errors.deadletterqueue.topic.name=dlq\nerrors.tolerance=all\n"}},
}, {
	ID: "literal-secret", Severity: report.Warning, Summary: "A secret is written in the file.", Security: true,
	Explanation: "Anyone who can read the repository has it.",
}, {
	ID: "converter-mismatch", Severity: report.Error, Summary: "A sink cannot read its topic.", Explanation: "Both ends must agree.",
}}

// pullRequest has something of every kind that a report can hold.
func pullRequest() *report.Report {
	source, sink := ordersSource.connector(), ordersSink.connector()
	source.Change, sink.Change = report.Reformatted, report.Modified
	source.Untraced, source.Declarable = "the unknown transform Tokenize", true
	secret := report.Finding{
		Rule: "literal-secret", Severity: report.Warning, Location: at(sink.File, 7), Connector: sink.Name, Key: "connection.password", ID: "a1",
		Message: `connection.password is a literal, so anyone who reads the repository has it; use a provider such as "${file:/secrets:password}"`,
	}
	older := secret
	older.Location, older.Connector, older.ID, older.Old = at(source.File, 9), source.Name, "a2", true
	return &report.Report{
		Compared: true, Rules: exampleRules, Connectors: []report.Connector{sink, source},
		Findings: []report.Finding{secret, {
			Rule: "converter-mismatch", Severity: report.Error, Location: at(sink.File, 12), Connector: sink.Name, Key: "value.converter", ID: "b1",
			Message: `the first record of "shop.public.orders" will stop this task, because "shop-cdc" writes Avro (with a schema id); use AvroConverter`,
			Excerpt: report.Excerpt{Before: "\t\t\"value.converter\": ", Marked: `"org.apache.kafka.connect.json.JsonConverter"`, After: ","},
			Related: []report.Related{{Location: at(source.File, 14), Label: "the source writes Avro here"}},
		}, {
			Rule: "connector-renamed", Severity: report.Note, Location: at(sink.File, 2), Connector: sink.Name, Key: "name", ID: "c1",
			Message: "offsets follow the name, so the sink will read its topics again", AboutChange: true,
		}, older},
		Silenced: []report.Silenced{{Reason: "agreed with @ops in #12", Finding: report.Finding{
			Rule: "dlq-without-tolerance", Severity: report.Error, Location: at(sink.File, 20), ID: "d1",
			Message: `the first bad record will stop this task despite "orders-dlq"; set errors.tolerance to "all"`,
		}}},
		Removed: []report.Connector{{Name: "legacy-sink", Location: at("connectors/legacy.json", 1)}},
		Skipped: []report.Skipped{{File: "chart/templates/sink.yaml", Reason: "it is a template that does not parse"}},
		Notices: []string{"The base of one file could not be read, so its findings count as new."},
	}
}

// manyConnectors has n connectors, each with a finding in a file of its own.
func manyConnectors(n int) *report.Report {
	r := &report.Report{Rules: exampleRules}
	p, finding := ordersSink, pullRequest().Findings[1]
	for _, p.name = range numbered("sink-%d", n) {
		c := p.connector()
		finding.File, finding.ID = c.File, "finding-"+c.Name
		r.Connectors, r.Findings = append(r.Connectors, c), append(r.Findings, finding)
	}
	return r
}
