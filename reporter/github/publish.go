package github

import (
	"context"
	"fmt"
	"slices"

	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/reporter"
)

// The runner drops a job summary whole at or near 1 MiB.
const maxJobSummaryBytes = 900_000

// Diagrams tells where changed connectors are drawn.
type Diagrams string

// The values of the diagrams input.
const (
	DiagramsInline  Diagrams = "inline"
	DiagramsSummary Diagrams = "summary"
	DiagramsOff     Diagrams = "off"
)

// Options choose what is published.
type Options struct {
	// ID keeps the comments of two jobs apart. It must be fit for a marker: no spaces and no markup.
	ID       string
	FailOn   report.Severity
	Comments bool
	Diagrams Diagrams
	// SARIF is uploaded to code scanning, unless it is nil.
	SARIF []byte
}

// Publish shows a report in every place that the event and the token allow.
func (r *Run) Publish(ctx context.Context, result *report.Report, change *Change, options Options) error {
	view := r.viewAtHead(ctx, result, change)
	// Code scanning works on the upload while the comments are posted.
	upload := r.uploadSARIF(ctx, options.SARIF, change)
	var shown map[string]bool
	if options.Comments && change.current {
		shown = r.comment(ctx, view, options)
	}
	if upload != "" {
		r.awaitSARIF(ctx, upload)
	}
	// Faults come first, so that findings cannot crowd them out of the annotations.
	r.annotate(view)
	view.Notices = slices.Concat(view.Notices, r.faults)
	return r.workflow.addSummary(view.jobSummary(shown, options))
}

// jobSummary holds everything. As the last place for a diagram, it gives up links and what the
// inline comments show before it gives up anything else.
func (v *headView) jobSummary(shown map[string]bool, options Options) string {
	style := v.markdownOptions(options)
	if whole := reporter.Markdown(&v.Report, style); len(whole) <= maxJobSummaryBytes {
		return whole
	}
	style.Link, style.PostedInline, style.MaxBytes = nil, shown, maxJobSummaryBytes
	return reporter.Markdown(&v.Report, style)
}

func (v *headView) markdownOptions(options Options) reporter.MarkdownOptions {
	return reporter.MarkdownOptions{FailOn: options.FailOn, Link: v.link, NoDiagrams: options.Diagrams == DiagramsOff}
}

// annotate logs every new finding, and annotates as many of the worst as the runner keeps.
func (r *Run) annotate(view *headView) {
	for _, notice := range view.Notices {
		r.workflow.Annotate(report.Note, report.Location{}, "connectlint", notice)
	}
	leftOut := 0
	show := func(finding report.Finding, severity report.Severity, message string) {
		message += reporter.SeeAlso(finding)
		r.workflow.Logf("%s:%d:%d: %s: %s [%s]", finding.File, finding.Line, finding.Column, severity, message, finding.Rule)
		if r.workflow.hasRoomFor(severity) {
			r.workflow.Annotate(severity, finding.Location, finding.Rule, message)
		} else {
			leftOut++
		}
	}
	// These go first because nothing else marks their lines.
	for _, silenced := range view.Silenced {
		show(silenced.Finding, report.Warning, fmt.Sprintf("This change silences a new %s (%s): %s", silenced.Severity, silenced.Reason, silenced.Message))
	}
	for _, finding := range worstFirst(view.New()) {
		show(finding, finding.Severity, finding.Message)
	}
	if leftOut > 0 {
		r.workflow.Logf("Findings with no annotation, since GitHub keeps %d of each level: %d. They are logged above.", annotationsPerLevel, leftOut)
	}
}
