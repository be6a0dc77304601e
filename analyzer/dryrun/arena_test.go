package dryrun_test

import (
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
