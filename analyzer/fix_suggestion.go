package analyzer

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/fix"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/rules"
)

const maxSuggestedLines = 10

// suggestionOf returns a draft as whole lines, if they are safe to show both before and after it.
func suggestionOf(finding *rules.Finding, draft fix.Draft, before, after *connect.Project) *report.Suggestion {
	file := finding.Span.File
	lines := draft.AsLines(finding.Span)
	// A line of a diff is its bytes, which the mark is among.
	holdsMark := file.Mark != "" && (file.Mark != document.MarkUTF8 || lines.Line == 1)
	if holdsMark || finding.Fix.DropsMark || lines.EndLine-lines.Line >= maxSuggestedLines ||
		!showsWhole(before, file.Path, lines.Line, lines.EndLine) || !showsWhole(after, file.Path, lines.Line, lines.Line+len(lines.Lines)-1) {
		return nil
	}
	return lines
}

// showsWhole tells whether these lines hold only punctuation, and settings of which an excerpt would hide nothing.
func showsWhole(project *connect.Project, name string, first, last int) bool {
	var file *document.File
	var safe []document.Span
	for _, connector := range project.Connectors {
		for _, setting := range slices.Concat(connector.Config.Settings, connector.Config.Shadowed) {
			span := setting.Span()
			if span.File.Path != name {
				continue
			}
			if file = span.File; span.Line() < first || span.Line() > last {
				continue
			}
			if span.FirstLine() != span || excerptOf(&rules.Finding{Setting: setting}).Marked != span.Text() {
				return false
			}
			safe = append(safe, span)
		}
	}
	if file == nil {
		return false
	}
	rest := []byte(file.Text)
	for _, span := range safe {
		copy(rest[span.Start:], strings.Repeat(" ", span.End-span.Start))
	}
	lines := strings.Split(string(rest), "\n")
	return !slices.ContainsFunc(lines[first-1:last], func(line string) bool { return !isPunctuation(strings.TrimSpace(line)) })
}
