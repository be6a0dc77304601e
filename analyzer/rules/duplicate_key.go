package rules

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/fix"
	"github.com/connectlint/connectlint/analyzer/report"
)

var duplicateKey = Rule{
	Rule: report.Rule{
		ID:          "duplicate-key",
		Severity:    report.Warning,
		Summary:     "A key is set twice.",
		Explanation: "The last value wins and the earlier one is dropped without a word. If both are the same the finding is a note.",
		Fixes:       "Removes a repeat that has the same value.",
		Bad:         sink("topics=logins"),
		Good:        example("sink.properties", "name=audit-file\nconnector.class=FileStreamSink\ntopics=audit,logins\n"),
	},
	Check:            checkDuplicateKey,
	HoldsWhenManaged: true,
}

func checkDuplicateKey(p *Pass) {
	for _, earlier := range p.Config.Shadowed {
		// JSON has no comments, so people repeat a key such as _comment.
		if hasAnyPrefix(earlier.Key, "_", "/", "#") || strings.EqualFold(earlier.Key, "comment") || earlier.Value == "" && p.Config.Get(earlier.Key).Text == "" {
			continue
		}
		last := p.Config.Setting(earlier.Key)
		dropped := earlier.Quoted()
		if last.Secret {
			dropped = last.Quoted()
		}
		finding := p.Report(last, "%s is set twice, so this value replaces the earlier %s; keep one of them", keyOf(last), dropped).
			advice(last.Value == earlier.Value).See(earlier.Span(), "the earlier value")
		differs := func(other *connect.Setting) bool { return other.Key == last.Key && other.Value != last.Value }
		// Two lists or maps have no text to compare.
		if last.Value != "" && last.Kind != document.Unknown && !slices.ContainsFunc(p.Config.Shadowed, differs) {
			finding.fixedBy("remove the repeat of "+keyOf(last), fix.Remove(last))
		}
	}
}
