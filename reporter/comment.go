package reporter

import (
	"fmt"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// maxRelated keeps a clash between hundreds of connectors to one screen.
const maxRelated = 10

// FindingComment is the body of a review comment on the finding's line. With suggest it offers the
// fix for GitHub to apply, and must then stand on exactly the lines of the fix's Suggestion.
func FindingComment(f report.Finding, link Linker, suggest bool) string {
	comment := fmt.Sprintf("%s: %s\n", severityLabel(f.Severity), prose(f.Message))
	if len(f.Related) > 0 {
		comment += "\n" + relatedList(f.Related, "", link)
	}
	switch {
	case f.Fix == nil:
	case suggest && showsAsWritten(f.Fix.Suggestion):
		comment += "\n" + suggestionBlock(f.Fix.Suggestion.Lines)
	default:
		comment += "\n" + code("connectlint check --fix") + " will " + prose(f.Fix.Title) + ".\n"
	}
	return comment + "\nFor an example and how to ignore it: " + code("connectlint rules "+f.Rule) + "\n"
}

// showsAsWritten refuses text that would have to be spelled out, since GitHub commits what the block holds.
func showsAsWritten(s *report.Suggestion) bool {
	if s == nil {
		return false
	}
	text := strings.ReplaceAll(strings.Join(s.Lines, " "), "\t", " ")
	return spellInvisible(text) == text
}

func suggestionBlock(lines []string) string {
	// An empty block deletes the lines, and one blank line would stay.
	if len(lines) == 0 {
		return "```suggestion\n```\n"
	}
	return fenced("suggestion", strings.Join(lines, "\n")+"\n")
}

func severityLabel(severity report.Severity) string {
	return [...]string{report.Note: "🔵 **Note**", report.Warning: "🟡 **Warning**", report.Error: "🔴 **Error**"}[severity]
}

func relatedList(related []report.Related, indent string, link Linker) string {
	var list strings.Builder
	for _, place := range related[:min(len(related), maxRelated)] {
		fmt.Fprintf(&list, "%s- %s: %s\n", indent, link.place(place.Location), prose(place.Label))
	}
	if len(related) > maxRelated {
		fmt.Fprintf(&list, "%s- and %s\n", indent, count(len(related)-maxRelated, "more place"))
	}
	return list.String()
}

// inWords lists the nodes in Markdown, folded away under the picture.
func (g *graph) inWords(link Linker) string {
	var list strings.Builder
	gated := false
	for id, n := range g.nodes {
		if n.failure {
			continue
		}
		if gated {
			list.WriteString("   - ")
		} else {
			list.WriteString("1. ")
		}
		if n.kind == gateNode {
			list.WriteString("predicate ")
		}
		list.WriteString(n.inWords(link))
		exit, _ := g.edgeFrom(id, flowEdge)
		if _, gated = g.edgeFrom(id, bypassEdge); gated {
			list.WriteString(", only when " + exit.label + ":")
		} else if captions := exit.captions(); len(captions) > 0 {
			list.WriteString(" → " + prose(strings.Join(captions, " ")))
		}
		list.WriteString("\n")
	}
	failure := convert(g.failureNodes(), func(n node) string { return n.inWords(link) })
	list.WriteString("\n" + failureHeading + " " + strings.Join(failure, " → ") + ".\n")
	return folded("The same in words", list.String())
}

func (n node) inWords(link Linker) string {
	words := prose(n.title)
	if n.named {
		words = code(n.title)
	}
	if n.location.File != "" {
		words = link.wrap(words, n.location)
	}
	words = boldBadge(n.edit) + words
	if n.caption != "" {
		words += " (" + prose(n.caption) + ")"
	}
	if len(n.lines) > 0 {
		words += ": " + strings.Join(convert(n.lines, func(l line) string { return l.inWords(link) }), ", ")
	}
	for _, fault := range n.faults {
		words += " " + faultSign + " **" + prose(fault) + "**"
	}
	return words
}

func (l line) inWords(link Linker) string {
	words := code(l.text)
	if l.remark {
		words = prose(l.text)
	}
	if l.location.File != "" {
		words = link.wrap(words, l.location)
	}
	return boldBadge(l.edit) + words
}

func boldBadge(edit report.Edit) string {
	if edit == "" {
		return ""
	}
	return "**" + strings.ToUpper(string(edit)) + "** "
}
