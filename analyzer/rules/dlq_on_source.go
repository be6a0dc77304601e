package rules

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var dlqOnSource = Rule{
	Rule: report.Rule{
		ID:          "dlq-on-source",
		Severity:    report.Warning,
		Summary:     "A source has dead letter settings, which only sinks use.",
		Explanation: "Connect accepts the keys and ignores them. A source can only log the records that it skips.",
		Bad:         source("errors.tolerance=all", deadLetters),
		Good:        source("errors.tolerance=all", "errors.log.enable=true"),
	},
	Check: checkDLQOnSource,
}

func checkDLQOnSource(p *Pass) {
	if at := p.deadLetterOnSource(); at != nil {
		p.Report(at, "a source has no dead letter topic, so Connect ignores %s and keeps no failed record; remove the errors.deadletterqueue keys and rely on errors.log.enable=true",
			keyOf(at)).About(connect.DeadLetterKey)
	}
}

// deadLetterOnSource returns the setting that best stands for a source's dead letter keys, or nil.
func (p *Pass) deadLetterOnSource() (at *connect.Setting) {
	for _, s := range p.strays {
		if s.cause == otherDirection && strings.HasPrefix(s.Key, deadLetterPrefix) && s.Value != "" && (at == nil || s.Key == connect.DeadLetterKey) {
			at = s.Setting
		}
	}
	return at
}
