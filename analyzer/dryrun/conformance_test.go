package dryrun_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/dryrun"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// generator is a class in testdata/jvm's package connectlint.conformance, and its recorded vectors.
type generator struct {
	name, class string
	recorded    int
	// maxUnknown is the share of vectors for which the engine may answer that it cannot tell.
	maxUnknown float64
}

var generators = []generator{
	{name: "kafka", class: "KafkaVectors", recorded: 2500, maxUnknown: 0.01},
	{name: "debezium", class: "DebeziumVectors", recorded: 1500, maxUnknown: 0.03},
}

func (g generator) file() string { return "../../testdata/conformance/" + g.name + ".jsonl.gz" }

func (g generator) recordedVectors() []byte {
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(g.file())))))))
}

// vector is a case and what the real classes made of it.
type vector struct {
	Config map[string]string
	// A source's record is Emitted, and a sink's is Consumed.
	Emitted, Consumed *encodedRecord
	Outcome           report.Outcome
	Stage             string
	AtStart           bool
	Exception         string
	// Result came out of the last transform, and a source's converters made it into Written.
	Result, Written *encodedRecord
}

func decodeVector(line []byte) (v vector) {
	must(0, json.Unmarshal(line, &v))
	return v
}

func (v vector) connector() *connect.Connector {
	class := "org.apache.kafka.connect.file.FileStreamSinkConnector"
	if v.Emitted != nil {
		class = "org.apache.kafka.connect.file.FileStreamSourceConnector"
	}
	settings := []connect.Setting{{Key: connect.NameKey, Value: "vector"}, {Key: connect.ClassKey, Value: class}}
	for _, key := range slices.Sorted(maps.Keys(v.Config)) {
		settings = append(settings, connect.Setting{Key: key, Spelling: key, Value: v.Config[key]})
	}
	node := &document.Node{Span: document.Span{File: &document.File{Path: "vector.json"}}}
	return connect.Resolve(connect.Definition{Node: node, Config: connect.NewConfig(settings, false)}, nil)
}

func (v vector) run() dryrun.Trace {
	pipeline := dryrun.New(v.connector(), dryrun.Options{Arena: new(record.Arena)})
	if v.Emitted != nil {
		return pipeline.Emit(v.Emitted.record())
	}
	return pipeline.Consume(v.Consumed.message())
}

// difference describes the first thing in a trace that is not as Java had it, or returns "".
func (v vector) difference(trace dryrun.Trace) string {
	const ending = "%s in %q, at start: %t"
	stage := ""
	if trace.Outcome != report.Delivered {
		stage = trace.Stop.Stage.Name
	}
	got, want := []string{fmt.Sprintf(ending, trace.Outcome, stage, trace.Stop.AtStart)}, []string{fmt.Sprintf(ending, v.Outcome, v.Stage, v.AtStart)}
	if v.Result != nil {
		got, want = append(got, dumpRecord(trace.Record)...), append(want, dumpRecord(v.Result.record())...)
	}
	if v.Written != nil {
		got, want = append(got, dumpMessage(trace.Written)...), append(want, dumpMessage(v.Written.message())...)
	}
	for i := range want {
		if got[i] != want[i] {
			return fmt.Sprintf("\n got %s\nwant %s\nfault: %v", got[i], want[i], trace.Stop.Fault)
		}
	}
	return ""
}

func (g generator) check(t *testing.T, lines []byte) {
	const maxShown = 10
	total, differences, outcomes := 0, 0, map[report.Outcome]int{}
	for line := range bytes.Lines(lines) {
		v := decodeVector(line)
		trace := v.run()
		total++
		if outcomes[trace.Outcome]++; trace.Outcome == report.UnknownOutcome {
			continue
		}
		if difference := v.difference(trace); difference != "" {
			if differences++; differences <= maxShown {
				t.Errorf("line %d: %s\n%s", total, difference, line)
			}
		}
	}
	t.Logf("%d vectors, %d differences, outcomes %v", total, differences, outcomes)
	if unknown := outcomes[report.UnknownOutcome]; float64(unknown) > g.maxUnknown*float64(total) {
		t.Errorf("%d of %d are unknown", unknown, total)
	}
}

func TestAgreesWithRecordedVectors(t *testing.T) {
	for _, g := range generators {
		t.Run(g.name, func(t *testing.T) {
			lines := g.recordedVectors()
			if count := bytes.Count(lines, []byte("\n")); count != g.recorded {
				t.Errorf("%d vectors, want %d", count, g.recorded)
			}
			g.check(t, lines)
		})
	}
}
