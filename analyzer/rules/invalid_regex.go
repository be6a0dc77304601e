package rules

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/javaregex"
	"github.com/connectlint/connectlint/analyzer/report"
)

var invalidRegex = Rule{
	Rule: report.Rule{
		ID:          "invalid-regex",
		Severity:    report.Error,
		Summary:     "A regular expression is not valid in Java.",
		Explanation: "The pattern is judged by the rules of `java.util.regex`. In a list of patterns every comma separates two of them.",
		Bad:         sink(router, "transforms.route.regex=aud(.*", "transforms.route.replacement=$1"),
		Good:        sink(router, "transforms.route.regex=aud(.*)", "transforms.route.replacement=$1"),
	},
	Check: checkInvalidRegex,
	role:  judgesValue,
}

func checkInvalidRegex(p *Pass) {
	for _, u := range p.known {
		if !u.spec.Regex || u.owner.Versions.Presence(u.spec.Lifetime) != connect.Present {
			continue
		}
		for _, pattern := range u.items() {
			if _, err := javaregex.Compile(pattern); err != nil {
				// Debezium splits its lists with a tokenizer of its own, which lets a comma be escaped.
				if strings.Contains(u.Value, `\,`) && u.spec.Type == catalog.List {
					break
				}
				p.Report(u.Setting, "%s is not a Java regular expression (%s), so %s; %s", quotePart(u.Setting, pattern), connect.Shorten(err.Error(), 100), refusal(u.owner, u.spec), regexFix(pattern)).
					assuming(p.loosely(u.owner, u.name)).About(subjectOf(u.owner, u.name))
				break
			}
		}
	}
}

func regexFix(pattern string) string {
	if strings.HasPrefix(pattern, "*") {
		return `write ".*" for any text`
	}
	return "correct it, or escape the character"
}

// compiled returns a value's pattern, or nil if it is unknown or invalid.
func compiled(value connect.Value) *javaregex.Pattern {
	if !value.Filled() {
		return nil
	}
	pattern, _ := javaregex.Compile(value.Text)
	return pattern
}
