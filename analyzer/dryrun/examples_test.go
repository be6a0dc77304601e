package dryrun_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"testing"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

const jsonConverter = "org.apache.kafka.connect.json.JsonConverter"

// example is a named quirk of Kafka's transforms, on a sink that reads JSON, with the real classes' result.
type example struct {
	Name, Stage    string
	Config         map[string]string
	Outcome        report.Outcome
	Record, Output struct {
		Topic                string
		Partition, Timestamp *int64
		Key, Value           json.RawMessage
		Headers              map[string]string
	}
}

func (e *example) vector() vector {
	config := map[string]string{connect.KeyConverterKey: jsonConverter, connect.ValueConverterKey: jsonConverter}
	maps.Copy(config, e.Config)
	in := &encodedRecord{Topic: e.Record.Topic, Partition: e.Record.Partition, Timestamp: e.Record.Timestamp, Key: onTopic(e.Record.Key), Value: onTopic(e.Record.Value)}
	for name, text := range e.Record.Headers {
		in.Headers = append(in.Headers, encodedData{Name: name, Value: text})
	}
	return vector{Config: config, Consumed: in, Outcome: e.Outcome, Stage: e.Stage}
}

func onTopic(text json.RawMessage) encodedData {
	if string(text) == "null" {
		return encodedData{}
	}
	return encodedData{Value: string(text)}
}

func checkJSON(t *testing.T, got record.Data, want json.RawMessage) {
	t.Helper()
	plain := vector{Config: map[string]string{"key.converter": jsonConverter, "key.converter.schemas.enable": "false", "key.converter.replace.null.with.default": "false"}}
	written := must(must(convert.New(plain.connector().KeyConverter, nil)).Write("", got))
	if written == nil {
		written = []byte("null")
	}
	if dumpValue(must(convert.ParseJSON(written))) != dumpValue(must(convert.ParseJSON(want))) {
		t.Errorf("got %s, want %s", written, want)
	}
}

func TestExamples(t *testing.T) {
	for line := range bytes.Lines(must(os.ReadFile("../../testdata/conformance/examples.jsonl"))) {
		var e example
		must(0, json.Unmarshal(line, &e))
		t.Run(e.Name, func(t *testing.T) {
			v := e.vector()
			trace := v.run()
			// The examples say neither whether the task started nor which filter dropped a record.
			if v.AtStart = trace.Stop.AtStart; trace.Outcome == report.Filtered {
				v.Stage = trace.Stop.Stage.Name
			}
			if difference := v.difference(trace); difference != "" {
				t.Fatal(difference)
			}
			if e.Outcome != report.Delivered {
				return
			}
			if got := trace.Record.Topic.Name; got != e.Output.Topic {
				t.Errorf("topic %q, want %q", got, e.Output.Topic)
			}
			checkJSON(t, trace.Record.Key, e.Output.Key)
			checkJSON(t, trace.Record.Value, e.Output.Value)
		})
	}
}
