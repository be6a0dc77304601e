package rules

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/fix"
	"github.com/connectlint/connectlint/analyzer/report"
)

var lenientJSON = Rule{
	Rule: report.Rule{
		ID:       "lenient-json",
		Severity: report.Error,
		Summary:  "A JSON file has a comment or a trailing comma.",
		Explanation: "Connect's JSON reader allows neither, so it refuses the request. A comment is a warning, as is anything in a `.jsonc` or `.json5` " +
			"file or a template, because a tool may clean the text first.",
		Fixes: "Removes trailing commas. Comments stay.",
		Bad:   restBody("", auditTopics+","),
		Good:  restBody("", auditTopics),
	},
	Check:            checkLenientJSON,
	HoldsWhenManaged: true,
}

func checkLenientJSON(p *Pass) {
	if p.Dialect == connect.Nested || p.Dialect.InKubernetes() {
		return
	}
	var seen []document.LapseKind
	for _, lapse := range p.Document.Lapses {
		if !p.isSent(lapse.Span) || slices.Contains(seen, lapse.Kind) {
			continue
		}
		seen = append(seen, lapse.Kind)
		mayBeCleaned := lapse.Kind == document.Comment || p.Config.Partial || p.Document.Embedded || !strings.HasSuffix(p.File().Path, ".json") ||
			slices.ContainsFunc(p.Config.Settings, func(s *connect.Setting) bool { return s.Conditional })
		finding := p.ReportAt(lapse.Span, "JSON allows no %s, so Connect refuses this text as it is; remove each one", lapse.Kind).assuming(mayBeCleaned).About(string(lapse.Kind))
		if lapse.Kind == document.TrailingComma {
			finding.fixedBy("remove each trailing comma", p.commaDeletions()...)
		}
	}
}

func (p *Pass) commaDeletions() (steps []fix.Step) {
	for _, lapse := range p.Document.Lapses {
		if lapse.Kind == document.TrailingComma && p.isSent(lapse.Span) {
			steps = append(steps, fix.Delete(lapse.Span))
		}
	}
	return steps
}

func (p *Pass) isSent(span document.Span) bool {
	return p.Node.Span.Contains(span) || p.isFirstAfter(span)
}

// isFirstAfter tells whether the connector opens the file, and the span stands before it. Connect never reads what follows the closing brace.
func (p *Pass) isFirstAfter(span document.Span) bool {
	return p.Node == p.Document.Roots[0] && span.Start < p.Node.Span.Start
}
