package rules

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/fix"
	"github.com/connectlint/connectlint/analyzer/report"
)

var lostBackslash = Rule{
	Rule: report.Rule{
		ID:       "lost-backslash",
		Severity: report.Error,
		Summary:  "A backslash in a .properties value is dropped when the file is read.",
		Explanation: "Java drops a backslash before any character that is not one of its escapes, so `\\d` becomes `d` and `\\.` becomes `.`. Write `\\\\` " +
			"for each. The finding is a note when the pattern only matches a little more, and an error when what is left is refused.",
		Fixes: "Doubles each lost backslash, unless the value is a secret, or is no pattern and has other escapes too.",
		Bad:   sink(router, `transforms.route.regex=a(\w+)`, "transforms.route.replacement=$1"),
		Good:  sink(router, `transforms.route.regex=a(\\w+)`, "transforms.route.replacement=$1"),
	},
	Check: checkLostBackslash,
	role:  explainsValue,
}

func checkLostBackslash(p *Pass) {
	for _, setting := range p.propertyValues() {
		written := setting.ValueSpan.Text()
		if !strings.Contains(written, `\`) {
			continue
		}
		isRegex := p.holdsRegex(setting)
		lost, doubled := lostEscapes(written, isRegex)
		if lost == "" {
			continue
		}
		// A bare dot still matches a dot, but after a greedy group it takes the wrong character.
		harmless := strings.Trim(lost, ".") == "" && !containsAny(written, `*)\.`, `+)\.`)
		finding := p.Report(setting, `a .properties file drops a single backslash, so %s is read as %s; double each backslash`, keyOf(setting), setting.Quoted()).
			AtMost(report.Warning).advice(harmless)
		// In C:\data\temp the tab is as little meant as the d, and a secret that works is as Java reads it.
		if (isRegex || len(lost) == strings.Count(written, `\`)) && setting.Shown() == setting.Value {
			if read, err := document.Parse(document.NewFile("", []byte("key="+doubled)).View(), document.Properties); err == nil {
				finding.fixedBy("double each lost backslash in "+keyOf(setting), fix.Set(setting, read.Roots[0].TextAt("key")))
			}
		}
	}
}

func (p *Pass) holdsRegex(setting *connect.Setting) bool {
	return hasAnySuffix(setting.Key, "regex", "pattern") || slices.ContainsFunc(p.known, func(u use) bool { return u.Setting == setting && u.spec.Regex })
}

// lostEscapes returns the characters whose backslash was meant to stay, and the text with those doubled.
func lostEscapes(written string, isRegex bool) (characters, doubled string) {
	var lost []byte
	var parts []string
	from := 0
	for i := 0; i+1 < len(written); i++ {
		if written[i] != '\\' {
			continue
		}
		i++
		c := written[i]
		isWord := c < utf8.RuneSelf && (unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)))
		if isWord && strings.IndexByte("tnrfu", c) < 0 || isRegex && strings.IndexByte(".()[]{}*+?|^$", c) >= 0 {
			lost, parts, from = append(lost, c), append(parts, written[from:i]), i
		}
	}
	return string(lost), strings.Join(append(parts, written[from:]), `\`)
}
