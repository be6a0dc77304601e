package dryrun

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// Trace is what happened to one record.
type Trace struct {
	Outcome report.Outcome
	// Steps holds the record after each stage that it got through, if the pipeline keeps steps.
	// A sink's three converters are one step.
	Steps []Step
	// Record is the last state: what a sink's task receives, or what a source's converters do.
	Record record.Record
	// Verdict is what a known sink does with it.
	Verdict endpoint.Verdict
	// Written is what a source puts on its topic.
	Written record.Message
	// Stop is what ended the record's way or, for one that was delivered, a fault that a plugin
	// tolerated by itself.
	Stop Stop
	// Logged tells that errors.log.enable wrote the fault to the worker's log.
	Logged bool
	// DeadLetter is what the dead letter topic receives, whatever the tolerance.
	DeadLetter *record.Message
}

// Step is a record after one stage.
type Step struct {
	Stage  *connect.Component
	Record record.Record
	// Bypassed tells that the predicate kept the transform from running.
	Bypassed bool
	// Skipped is what the stage was configured to do and did not.
	Skipped []*record.Fault
}

// Stop names the stage that dropped a record, threw, or could not be followed.
type Stop struct {
	// Stage is the connector's own component for a fault in the producer or the sink.
	Stage *connect.Component
	Fault *record.Fault
	// Unknown says why the outcome is.
	Unknown error
	// AtStart tells that the task never starts.
	AtStart bool
	// BypassesTolerance tells that the fault stops the task whatever errors.tolerance says.
	BypassesTolerance bool
}
