package github

import "github.com/connectlint/connectlint/analyzer/report"

// lineRange is the lines of the head that a comment stands on. The zero value is none.
type lineRange struct{ first, last int }

// suggestedRange returns where a finding's fix can be offered. A suggestion replaces the very lines
// that its comment stands on, so the head must have each of them, in a row and in one hunk.
func (v *headView) suggestedRange(finding report.Finding) lineRange {
	if finding.Fix == nil || finding.Fix.Suggestion == nil {
		return lineRange{}
	}
	suggestion, moved := finding.Fix.Suggestion, v.mapped[finding.File]
	first, _ := moved.move(suggestion.Line)
	last := first + suggestion.EndLine - suggestion.Line
	for want := first; want <= last; want++ {
		line, exact := moved.move(suggestion.Line + want - first)
		if _, shown := v.diff(finding.File)[line]; !exact || !shown || line != want {
			return lineRange{}
		}
	}
	return lineRange{first, last}
}

// textOn returns the draft's text for a comment on these lines. A comment cannot be moved, so one on
// other lines goes without the suggestion.
func (d draft) textOn(lines lineRange) string {
	if d.suggesting != "" && lines == d.suggested {
		return d.suggesting
	}
	return d.text
}

// lines returns where a new comment goes.
func (d draft) lines() lineRange {
	if d.suggesting != "" {
		return d.suggested
	}
	return lineRange{d.line, d.line}
}
