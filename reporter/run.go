package reporter

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// RunWriter writes a dry run as it goes.
type RunWriter interface {
	// Record keeps no more than a bounded part of what it is given.
	Record(*report.RunRecord) error
	// Close ends the report. cutShort is why the samples could not be read to their end, or nil.
	Close(status *report.Status, cutShort error) error
}

var outcomeOrder = []report.Outcome{
	report.Delivered, report.Filtered, report.Tolerated, report.DeadLettered, report.Failed, report.NotReached, report.UnknownOutcome,
}

func outcomeStyle(outcome report.Outcome) style {
	switch outcome {
	case report.Delivered:
		return green
	case report.Failed:
		return red
	case report.Filtered, report.NotReached:
		return cyan
	}
	return yellow
}

func recordPosition(r *report.RunRecord) string {
	if r.Line == 0 {
		return r.File + " record " + strconv.Itoa(r.Index)
	}
	return r.File + ":" + strconv.Itoa(r.Line)
}

func (t terminal) runHeading(run *report.Run) {
	t.line(t.paint(bold, run.Connector), " ", t.paint(faint, fmt.Sprintf("(%s, %s)", run.Direction, run.Plugin)))
	t.line()
	for i := range run.Errors {
		t.finding(&run.Errors[i])
		t.line()
	}
}

// hanging writes text in a column that starts after a lead of so many cells.
func (t terminal) hanging(lead string, cells int, text string) {
	if text = Plain(text); len(text) <= runWidth-cells {
		t.line(lead, text)
		return
	}
	for _, part := range wrap(text, max(runWidth-cells, runWidth/2)) {
		t.line(lead, Plain(part))
		lead = strings.Repeat(" ", cells)
	}
}

// runWidth is where a dry run's lines wrap.
const runWidth = 110

func (t terminal) runStatus(run *report.Run, status *report.Status, cutShort error) error {
	if cutShort != nil {
		return t.Flush()
	}
	if len(status.Notices) > 0 {
		t.line(t.paint(bold, "Assumed:"))
		for _, notice := range status.Notices {
			t.hanging("  - ", 4, notice)
		}
		t.line()
	}
	t.problems(status)
	t.line(t.paint(bold, count(status.Records, "record")+":"), " ", runTally(status))
	t.line(t.paint(runVerdict(run, status)))
	return t.Flush()
}

func (t terminal) problems(status *report.Status) {
	if len(status.Problems) == 0 {
		return
	}
	t.line(t.paint(bold, "Problems:"))
	for i := range status.Problems {
		r := &status.Problems[i]
		outcome := string(r.Outcome)
		if r.Outcome == report.Delivered {
			outcome = "malformed"
		}
		t.line("  ", Plain(recordPosition(r)), ": ", t.paint(outcomeStyle(r.Outcome), outcome), " ", Plain(errorPlace(r.Error)))
		t.hanging("    ", 4, r.Error.Message)
	}
	if status.Unlisted > 0 {
		t.line("  and ", strconv.Itoa(status.Unlisted), " more; --format json has them all")
	}
	t.line()
}

func errorPlace(e *report.RunError) string {
	place := "at " + e.Stage
	if e.Field != "" {
		place += ", field " + e.Field
	}
	if e.AtStart {
		place += ", before the task starts"
	}
	return place
}

func runTally(status *report.Status) string {
	var parts []string
	for _, outcome := range outcomeOrder {
		if n := status.Counts[outcome]; n > 0 {
			part := strconv.Itoa(n) + " " + string(outcome)
			if outcome == report.Delivered && status.Malformed > 0 {
				part += fmt.Sprintf(" (%d malformed)", status.Malformed)
			}
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, ", ")
}

func runVerdict(run *report.Run, status *report.Status) (style, string) {
	for i := range status.Problems {
		switch r := &status.Problems[i]; {
		case r.Error.AtStart:
			return red, "Connect would not start this connector."
		case r.Outcome == report.Failed && !run.Rejected:
			return red, "The task would stop at " + recordPosition(r) + "."
		}
	}
	switch {
	case run.Rejected:
		return red, "Connect would not start this connector; these results hold only once the errors at the top are fixed."
	case status.Counts[report.UnknownOutcome] > 0:
		return yellow, "Whether the task would keep running is unknown."
	}
	return green, "The task would keep running."
}
