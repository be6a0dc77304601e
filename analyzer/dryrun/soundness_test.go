package dryrun_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/dryrun"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// TestProbesNeverContradictRecords is what keeps the linter from reporting what does not happen.
func TestProbesNeverContradictRecords(t *testing.T) {
	const probesEach, maxShown = 8, 10
	forget, number, contradictions := abstraction{rand.New(rand.NewPCG(1, 1))}, 0, 0
	for line := range bytes.Lines(generators[0].recordedVectors()) {
		number++
		v := decodeVector(line)
		connector := v.connector()
		concrete, probing := dryrun.New(connector, dryrun.Options{KeepSteps: true}), dryrun.New(connector, dryrun.Options{KeepSteps: true, Probe: true})
		input, readable := v.firstRecord(concrete)
		if !readable {
			continue
		}
		real := concrete.Emit(input)
		for range probesEach {
			if problem := disagreement(probing.Emit(forget.record(input)), real); problem != "" {
				if contradictions++; contradictions <= maxShown {
					t.Errorf("line %d: %s\n%v", number, problem, v.Config)
				}
				break
			}
		}
	}
}

// firstRecord returns what reaches the first transform.
func (v vector) firstRecord(pipeline *dryrun.Pipeline) (record.Record, bool) {
	if v.Emitted != nil {
		return v.Emitted.record(), !v.AtStart
	}
	if steps := pipeline.Consume(v.Consumed.message()).Steps; len(steps) > 0 {
		return steps[0].Record, true
	}
	return record.Record{}, false
}

func disagreement(probe, real dryrun.Trace) string {
	for i, step := range probe.Steps[:min(len(probe.Steps), len(real.Steps))] {
		if problem := contradiction(step.Record, real.Steps[i].Record); problem != "" {
			return "after " + step.Stage.Name + ", " + problem
		}
		for _, skipped := range step.Skipped {
			if real.Steps[i].Record.Value.Value != nil && !slices.ContainsFunc(real.Steps[i].Skipped, func(other *record.Fault) bool { return *other == *skipped }) {
				return step.Stage.Name + " does not skip " + skipped.Field
			}
		}
	}
	certain := !slices.ContainsFunc(probe.Record.Assumptions, func(assumption string) bool { return strings.HasSuffix(assumption, "is not null") })
	stopped := (probe.Outcome == report.Failed || probe.Outcome == report.Filtered) && probe.Stop.Stage.Kind == catalog.Transform
	if stopped && certain && len(real.Steps) > len(probe.Steps) {
		return "the record gets past " + probe.Stop.Stage.Name
	}
	return ""
}
