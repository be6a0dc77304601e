package rules

import (
	"errors"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/javaregex"
	"github.com/connectlint/connectlint/analyzer/report"
)

var invalidReplacement = Rule{
	Rule: report.Rule{
		ID:       "invalid-replacement",
		Severity: report.Error,
		Summary:  "A router's replacement refers to a group that its regex does not have.",
		Explanation: "Connect does not check the replacement, so the transform throws on every record whose topic matches. Groups are written `$1` or " +
			"`${name}`. `\\1` is only the digit, and gets a warning.",
		Bad:  sink(router, "transforms.route.regex=audit", "transforms.route.replacement=old-$1"),
		Good: sink(router, "transforms.route.regex=(audit)", "transforms.route.replacement=old-$1"),
	},
	Check: checkInvalidReplacement,
	role:  judgesValue,
}

func checkInvalidReplacement(p *Pass) {
	for _, u := range p.known {
		stem, isReplacement := strings.CutSuffix(u.name, "replacement")
		if !isReplacement || u.owner.Kind != catalog.Transform || u.owner.Plugin.Key(stem+"regex") == nil {
			continue
		}
		pattern, replacement := compiled(u.owner.Get(stem+"regex")), u.value()
		if pattern == nil || !replacement.Filled() {
			continue
		}
		var fault *javaregex.ReplacementError
		if errors.As(pattern.CheckReplacement(replacement.Text), &fault) {
			p.Report(u.Setting, "the replacement %s fails on every record that matches (%s); use $0 for the whole topic, or $1 and up for groups that the regex has",
				u.Quoted(), connect.Shorten(fault.Description, 100)).About(subjectOf(u.owner, u.name))
		} else if containsAny(replacement.Text, `\1`, `\2`, `\3`) {
			p.Report(u.Setting, `in the replacement %s a backslash and a digit give only the digit; write $1 for a group`, u.Quoted()).
				AtMost(report.Warning).About(subjectOf(u.owner, u.name))
		}
	}
}
