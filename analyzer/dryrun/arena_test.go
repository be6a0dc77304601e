package dryrun_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/connectlint/connectlint/analyzer/dryrun"
	"github.com/connectlint/connectlint/analyzer/record"
)

func TestReusedMemoryChangesNoStep(t *testing.T) {
	all := workloads()
	var messages []record.Message
	for i := range 20 {
		for _, w := range all {
			messages = append(messages, w.messages[i])
		}
	}
	for _, w := range all {
		connector := vector{Config: w.config}.connector()
		plain := dryrun.New(connector, dryrun.Options{KeepSteps: true})
		reusing := dryrun.New(connector, dryrun.Options{KeepSteps: true, Arena: new(record.Arena)})
		for _, message := range messages {
			if got, want := dumpSteps(reusing.Consume(message)), dumpSteps(plain.Consume(message)); !slices.Equal(got, want) {
				t.Fatalf("%s:\n got %s\nwant %s", w.name, got, want)
			}
		}
	}
}

func dumpSteps(trace dryrun.Trace) []string {
	lines := dumpRecord(trace.Record)
	for _, step := range trace.Steps {
		lines = append(lines, dumpRecord(step.Record)...)
	}
	return lines
}

func TestDefaultsOutliveTheirRecord(t *testing.T) {
	const envelope = `{"schema":{"type":"struct","fields":[{"field":"id","type":"int32"},` +
		`{"field":"tags","type":"array","items":{"type":"string"},"default":["new"]}]},"payload":%s}`
	config := map[string]string{"key.converter": kafka + "storage.StringConverter", "value.converter": kafka + "json.JsonConverter"}
	pipeline := dryrun.New(vector{Config: config}.connector(), dryrun.Options{Arena: new(record.Arena)})
	consume := func(payload string) string {
		trace := pipeline.Consume(record.Message{Value: record.Payload{Bytes: fmt.Appendf(nil, envelope, payload)}})
		return record.Text(trace.Record.Value.Value)
	}
	// A full arena would move on, and so leave alone a default that was wrongly made in it.
	pipeline.Arena.NewList(100)
	consume(`{"id":1,"tags":["old"]}`)
	if got, want := consume(`{"id":2}`), "Struct{id=2,tags=[new]}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
