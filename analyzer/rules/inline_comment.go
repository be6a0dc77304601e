package rules

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

var inlineComment = Rule{
	Rule: report.Rule{
		ID:       "inline-comment",
		Severity: report.Error,
		Summary:  "A .properties value is followed by a comment.",
		Explanation: "`#` starts a comment only at the start of a line. Anywhere else it and the text after it become part of the value. The finding is " +
			"an error when the value is then refused.",
		Bad:  sink("tasks.max=2 # one for each partition"),
		Good: sink("# One for each partition.", "tasks.max=2"),
	},
	Check: checkInlineComment,
	role:  explainsValue,
}

func checkInlineComment(p *Pass) {
	for _, setting := range p.propertyValues() {
		if containsAny(setting.Value, " #", "\t#") && !holdsCode(setting.Key) && (!setting.Secret || strings.Contains(setting.Value, "# ")) {
			p.Report(setting, `a "#" after a value starts no comment, so %s is read as %s; move the comment to its own line`, keyOf(setting), setting.Quoted()).AtMost(report.Warning)
		}
	}
}
