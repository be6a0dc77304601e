package dryrun

import (
	"fmt"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/transform"
)

type transformStage struct {
	component *connect.Component
	// apply is nil when err says why the transform could not be configured.
	apply transform.Transform
	err   error
	// gate includes negate. It is nil for a transform that always runs.
	gate transform.Predicate
}

func (p *Pipeline) newGate(component *connect.Component) transform.Predicate {
	gate := component.Gate
	unknown := func(*record.Record) (bool, error) {
		return false, fmt.Errorf("whether %s runs is %w", connect.Quote(component.Name), record.ErrUnknown)
	}
	switch {
	case gate == nil && !component.Config.Partial:
		return nil
	case gate == nil, gate.Alias.Unknown, gate.Negate.Unknown:
		return unknown
	case gate.Predicate == nil:
		if !component.Config.Get(connect.PredicatesKey).Unknown {
			p.noteStartFault(component, record.Faultf(record.BadConfig, "predicate", "its predicate is not in the predicates list"))
		}
		return unknown
	}
	test, err := transform.NewPredicate(gate.Predicate)
	if p.noteStartFault(gate.Predicate, err); err != nil {
		return unknown
	}
	negate := gate.Negate.True()
	return func(r *record.Record) (bool, error) {
		holds, err := test(r)
		return holds != negate, err
	}
}

// transform is TransformationChain.apply. It tells whether the record came out at the end.
func (p *Pipeline) transform(trace *Trace) bool {
	for i := range p.transforms {
		stage := &p.transforms[i]
		runs, keep, err := true, true, error(nil)
		if stage.gate != nil {
			runs, err = stage.gate(&trace.Record)
		}
		p.notes = record.Notes{}
		if err == nil && runs {
			keep, err = stage.run(trace, &p.notes, p.Probe)
		}
		switch {
		case err != nil:
			return trace.stop(stage.component, err)
		case !keep:
			trace.Stop, trace.Outcome = Stop{Stage: stage.component}, report.Filtered
			return false
		case p.notes.Tolerated != nil:
			trace.Stop = Stop{Stage: stage.component, Fault: p.notes.Tolerated}
		}
		p.keepStep(trace, Step{Stage: stage.component, Bypassed: !runs, Skipped: p.notes.Skipped})
	}
	return true
}

// run leaves the record as it was if the transform throws.
func (s *transformStage) run(trace *Trace, notes *record.Notes, probing bool) (bool, error) {
	if s.apply == nil {
		if probing && stopAt(s.component, s.err).Fault != nil {
			return false, fmt.Errorf("what %s will do once it starts is %w", connect.Quote(s.component.Name), record.ErrUnknown)
		}
		return false, s.err
	}
	before := trace.Record
	keep, err := s.apply(&trace.Record, notes)
	if err != nil || !keep {
		before.Assumptions = trace.Record.Assumptions
		trace.Record = before
	}
	return keep, err
}
