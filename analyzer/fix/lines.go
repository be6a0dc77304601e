package fix

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/report"
)

// AsLines rewrites the whole lines that hold a draft and the start of a span.
func (d Draft) AsLines(with document.Span) *report.Suggestion {
	file, first, last := with.File, with.Start, with.Start
	for _, r := range d {
		// A line's ending belongs to it.
		first, last = min(first, r.Start), max(last, r.Start, r.End-1)
	}
	end := len(file.Text)
	if length := strings.IndexByte(file.Text[last:], '\n'); length >= 0 {
		end = last + length + 1
	}
	lines := slices.Collect(strings.Lines(d.within(file.Text, file.LineAround(first).Start, end)))
	for i, line := range lines {
		lines[i] = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
	}
	return &report.Suggestion{Line: file.Line(first), EndLine: file.Line(last), Lines: lines}
}
