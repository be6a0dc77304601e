package rules

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

var regexWrittenAsGlob = Rule{
	Rule: report.Rule{
		ID:       "regex-written-as-glob",
		Severity: report.Warning,
		Summary:  "A regular expression is written like a shell pattern.",
		Explanation: "In a regular expression `*` repeats the character before it, so `audit-*` matches `audit` and `audit--` but not `audit-eu`. " +
			"Nothing fails: the pattern just matches less than was meant.",
		Bad:  example("sink.properties", "name=audit-file\nconnector.class=FileStreamSink\ntopics.regex=audit-*\n"),
		Good: example("sink.properties", "name=audit-file\nconnector.class=FileStreamSink\ntopics.regex=audit-.*\n"),
	},
	Check: checkRegexWrittenAsGlob,
}

func checkRegexWrittenAsGlob(p *Pass) {
	for _, u := range p.known {
		if !u.spec.Regex && !isMirrorFilter(u) {
			continue
		}
		for _, pattern := range u.items() {
			if stem, starred := strings.CutSuffix(pattern, "*"); starred && isPlainStem(stem) {
				p.Report(u.Setting, `in %s the "*" repeats the last character, so longer names do not match; write %s`, quotePart(u.Setting, pattern), quotePart(u.Setting, stem+".*")).
					About(subjectOf(u.owner, u.name))
				break
			}
		}
	}
}

func isPlainStem(stem string) bool {
	return stem != "" && !strings.HasSuffix(stem, ".") && !isIllegalTopic(strings.ReplaceAll(stem, `\.`, "."))
}

// isMirrorFilter recognises MirrorMaker's lists, whose items it joins into one expression.
func isMirrorFilter(u use) bool {
	name := strings.TrimSuffix(u.name, ".exclude")
	return strings.HasPrefix(u.owner.Plugin.Class, mirrorPackage) && (name == "topics" || name == "groups")
}
