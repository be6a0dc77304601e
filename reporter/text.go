package reporter

import (
	"fmt"
	"io"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// Text writes what the change does, then the new findings above their source lines, then the verdict.
func Text(w io.Writer, r *report.Report, opts TextOptions) error {
	t := newTerminal(w, opts)
	t.changes(r)
	for i := range r.Findings {
		if finding := &r.Findings[i]; !finding.Old {
			t.finding(finding)
			t.line()
		}
	}
	t.section("Silenced by this change:", silencedLines(r))
	t.section("Skipped files:", skippedLines(r))
	t.section("Notices:", r.Notices)
	t.verdict(r, opts.FailOn)
	return t.Flush()
}

func (t terminal) finding(f *report.Finding) {
	color := severityStyle(f.Severity)
	t.line(t.paint(bold, position(f.Location)+":"), " ", t.paint(color, f.Severity.String()+":"), " ",
		Plain(f.Message), " ", t.paint(faint, "["+f.Rule+"]"))
	if f.Excerpt != (report.Excerpt{}) {
		source, marker := excerptLines(f.Excerpt)
		number := fmt.Sprintf("%5d", f.Line)
		t.line(t.paint(faint, number+" | "), source)
		t.line(t.paint(faint, strings.Repeat(" ", len(number))+" | "), t.paint(color, marker))
	}
	for _, related := range f.Related {
		t.line("  see ", Plain(position(related.Location)+": "+related.Label))
	}
	if f.Fix != nil {
		t.line("  check --fix will ", Plain(f.Fix.Title))
	}
}

// SeeAlso names a finding's other places, to follow its message where there is only one line of plain text.
func SeeAlso(f report.Finding) string {
	if len(f.Related) == 0 {
		return ""
	}
	places := convert(f.Related, func(r report.Related) string { return fileLine(r.Location) + ": " + r.Label })
	return " (see " + strings.Join(capped(places, maxRelated), "; ") + ")"
}

// position writes "file:line:column", which editors can open.
func position(at report.Location) string {
	return fmt.Sprintf("%s:%d:%d", at.File, max(at.Line, 1), max(at.Column, 1))
}

func (t terminal) section(heading string, lines []string) {
	if len(lines) == 0 {
		return
	}
	t.line(t.paint(bold, heading))
	for _, line := range lines {
		t.line("  ", Plain(line))
	}
	t.line()
}

func silencedLines(r *report.Report) (lines []string) {
	for _, s := range r.Silenced {
		lines = append(lines, fmt.Sprintf("%s: %s [%s]", fileLine(s.Location), s.Message, s.Rule), "  reason: "+s.Reason)
	}
	return lines
}

func skippedLines(r *report.Report) (lines []string) {
	for _, skipped := range r.Skipped {
		lines = append(lines, skipped.File+": "+skipped.Reason)
	}
	return lines
}

func (t terminal) verdict(r *report.Report, failOn report.Severity) {
	failed, outcome, tally := verdict(r, failOn)
	color := green
	if failed {
		color = red
	}
	t.line(t.paint(color, outcome+":"), " ", tally, ".")
	if older := olderFindings(r); older != "" {
		t.line(older)
	}
	if len(r.Connectors) == 0 {
		t.warnOfNoConnector()
		return
	}
	t.line(t.paint(faint, coverage(r)))
	traced := tracingOf(r)
	if len(traced.stops) == 0 {
		t.line(t.paint(faint, traced.sentence()))
		return
	}
	t.line(t.paint(faint, traced.sentence()+" What stopped the rest:"))
	for _, reason := range traced.reasons() {
		t.line("  ", t.paint(faint, reason))
	}
	if traced.declarable {
		t.line(t.paint(faint, declareHint))
	}
}

func (t terminal) warnOfNoConnector() {
	t.line(t.paint(yellow, "Warning:"), " ", noConnectorWarning)
}
