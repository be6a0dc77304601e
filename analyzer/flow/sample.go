package flow

import (
	"errors"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/dryrun"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/sample"
)

// MaxCheckedRecords bounds what a check runs of one connector's samples.
const MaxCheckedRecords = 10_000

// SampleRun is what the samples beside a connector showed.
type SampleRun struct {
	// Fatal is the first record that stops the task, or nil.
	Fatal *SampleRecord
	// Guessed tells that the samples left types, keys or topics for us to assume.
	Guessed bool
	// Unreadable says why a sample could not be read to its end.
	Unreadable error
}

// SampleRecord is one record's trace, and where it stands.
type SampleRecord struct {
	File string
	// Line is 0 in a binary file, where Index counts the records from 1.
	Line, Index int
	dryrun.Trace
}

// RunSamples runs records until one stops the task.
func RunSamples(connector *connect.Connector, files []sample.File, schemas *sample.Schemas) *SampleRun {
	run, count := &SampleRun{}, 0
	run.Guessed, run.Unreadable = TraceSamples(connector, files, schemas, func(traced SampleRecord) bool {
		if traced.Outcome == report.Failed {
			run.Fatal = new(traced)
		}
		count++
		return run.Fatal == nil && count < MaxCheckedRecords
	})
	return run
}

// TraceSamples hands over each record's trace for as long as take asks for more.
func TraceSamples(connector *connect.Connector, files []sample.File, schemas *sample.Schemas, take func(SampleRecord) bool) (guessed bool, err error) {
	enough := errors.New("enough")
	feed := sample.NewFeed(connector, schemas)
	pipeline := dryrun.New(connector, dryrun.Options{Schemas: schemas.Registry})
	for _, file := range files {
		err = feed.Read(file, func(input *sample.Input) error {
			traced := SampleRecord{File: file.Name, Line: input.Line, Index: input.Index}
			if connector.Direction == report.Sink {
				traced.Trace = pipeline.Consume(input.Message)
			} else {
				traced.Trace = pipeline.Emit(input.Emitted)
			}
			if !take(traced) {
				return enough
			}
			return nil
		})
		if err != nil {
			break
		}
	}
	if errors.Is(err, enough) {
		err = nil
	}
	return len(feed.Notices) > 0, err
}
