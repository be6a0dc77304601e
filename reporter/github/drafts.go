package github

import (
	"cmp"
	"slices"

	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/reporter"
)

const (
	// More comments of a kind bury the diff, and set off GitHub's abuse limits.
	maxInlinePerKind = 30
	// GitHub refuses a comment past 65,536 characters.
	maxCommentBytes = 60_000
)

// draft is an inline comment that the report calls for.
type draft struct {
	key string
	// id is that of the finding or connector.
	id   string
	path string
	// line is 0 if a new comment may not be made. One that exists is still kept up to date.
	line int
	text string
	// suggesting is the text with a suggestion, which holds only on the suggested lines. It may be empty.
	suggesting string
	suggested  lineRange
}

func (v *headView) drafts(diagrams Diagrams) []draft {
	var findings, drawings []draft
	for _, finding := range worstFirst(v.New()) {
		line := 0
		if !v.offHead[finding.ID] {
			line = v.diff(finding.File).anchor(finding.Line, finding.Line)
		}
		d := draft{key: findingKey + finding.ID, id: finding.ID, path: finding.File, line: line, text: reporter.FindingComment(finding, v.link, false)}
		if d.suggested = v.suggestedRange(finding); d.suggested != (lineRange{}) {
			d.suggesting = reporter.FindingComment(finding, v.link, true)
		}
		findings = append(findings, d)
	}
	for _, connector := range v.Connectors {
		if diagrams == DiagramsInline && connector.Change >= report.Modified {
			file, line := v.diagramAnchor(connector)
			drawings = append(drawings, draft{key: diagramKey + connector.ID, id: connector.ID, path: file, line: line, text: reporter.DiagramComment(connector, v.link)})
		}
	}
	return append(limit(findings), limit(drawings)...)
}

// diagramAnchor finds a line of the diff in the connector's definition, or else in what patches it.
func (v *headView) diagramAnchor(connector report.Connector) (file string, line int) {
	for _, extent := range append([]report.Extent{{Location: connector.Location, EndLine: connector.EndLine}}, connector.Layers...) {
		if line := v.diff(extent.File).anchor(extent.Line, max(extent.EndLine, extent.Line)); line > 0 {
			return extent.File, line
		}
	}
	return connector.File, 0
}

// limit leaves a line to only the first drafts that have one. The choice ignores what is already
// posted, so that a re-run does not go on to post the overflow.
func limit(drafts []draft) []draft {
	drafts = slices.DeleteFunc(drafts, func(d draft) bool { return max(len(d.text), len(d.suggesting)) > maxCommentBytes })
	placed := 0
	for i := range drafts {
		if placed == maxInlinePerKind {
			drafts[i].line = 0
		} else if drafts[i].line > 0 {
			placed++
		}
	}
	return drafts
}

func worstFirst(findings []report.Finding) []report.Finding {
	slices.SortStableFunc(findings, func(a, b report.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	return findings
}
