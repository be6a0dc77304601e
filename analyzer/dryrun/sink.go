package dryrun

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// put hands a record to a sink that we know. Any other takes whatever it gets.
func (p *Pipeline) put(trace *Trace, consumed record.Topic) bool {
	if p.sink == nil {
		return true
	}
	if trace.Verdict = p.sink.Put(consumed, &trace.Record); trace.Verdict.Fault == nil {
		if fault := trace.Verdict.Swallowed; fault != nil {
			trace.Stop = stopAt(p.connector.Component, fault)
		}
		return true
	}
	// The worker offers a sink its reporter only when there is somewhere to report to.
	hasReporter := p.errors.log || p.errors.deadLetterTopic.Text != ""
	trace.stop(p.connector.Component, trace.Verdict.Fault)
	trace.Stop.BypassesTolerance = !trace.Verdict.Reported || !hasReporter
	return false
}

// Deletes returns the setting with which the sink asks for deletes, or nil.
func (p *Pipeline) Deletes() *connect.Setting {
	if p.sink == nil {
		return nil
	}
	return p.sink.Deletes
}
