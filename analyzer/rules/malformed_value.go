package rules

import (
	"regexp"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var malformedValue = Rule{
	Rule: report.Rule{
		ID:       "malformed-value",
		Severity: report.Warning,
		Summary:  "A URL, a bucket or a provider reference is not in the form that its reader needs.",
		Explanation: "Connect takes any text for these keys, so the mistake shows only when the connector first uses the value. A file provider's " +
			"reference needs both a path and a key, or it is left as it is.",
		Bad:  sink(avroValues, "value.converter.schema.registry.url=registry.example.com:8081"),
		Good: sink(avroValues, registryURL),
	},
	Check: checkMalformedValue,
	role:  judgesValue,
}

var keylessFileReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{(file|dir|directory):/[^:{}]*\}`) })

func checkMalformedValue(p *Pass) {
	for _, u := range p.known {
		if strings.Contains(u.Value, "${") && keylessFileReference().MatchString(u.Value) {
			p.Report(u.Setting, "the reference in %s has no key after its path, so it is not replaced; write ${provider:path:key}", keyOf(u.Setting))
		} else if value := u.value(); value.Filled() {
			if problem := malformation(u, value); problem != "" {
				p.Report(u.Setting, "%s %s", keyOf(u.Setting), problem)
			}
		}
	}
}

// malformation never shows the value, since a URL may hold a password.
func malformation(u use, value connect.Value) string {
	text := value.Text
	switch u.name {
	case registryURLKey:
		if usesConfluentRegistry(u.owner) && strings.ContainsAny(text, ".:") && !strings.Contains(text, "://") {
			return `has no scheme, so every request to the registry fails; start it with "https://" or "http://"`
		}
	case "connection.url":
		if strings.Contains(u.owner.Plugin.Class, ".jdbc.") && strings.Contains(text, ":") && !strings.Contains(strings.ToLower(text), "jdbc:") {
			return `is no JDBC URL, so no driver accepts it; start it with "jdbc:"`
		}
	case "s3.bucket.name", "aws.s3.bucket.name":
		if strings.Contains(text, "/") && !strings.HasPrefix(text, "arn:") {
			return "is a URL or a path, so the bucket is not found; give the bucket's name alone"
		}
	case "auto.offset.reset":
		if !value.Is("earliest", "latest", "none") && !strings.HasPrefix(text, "by_duration:") {
			return `is not a position that a consumer knows, so the task fails at start; use "earliest" or "latest"`
		}
	}
	return ""
}
