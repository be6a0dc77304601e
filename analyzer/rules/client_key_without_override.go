package rules

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var clientKeyWithoutOverride = Rule{
	Rule: report.Rule{
		ID:       "client-key-without-override",
		Severity: report.Warning,
		Summary:  "A producer, consumer or admin setting lacks its override prefix.",
		Explanation: "A worker's config says `consumer.max.poll.records`, but a connector's must say `consumer.override.max.poll.records`. Connect " +
			"ignores the short form. Connectors that read these prefixes themselves, and those we do not know, are left alone.",
		Fixes: "Adds `.override.` to the key, unless that key is set too.",
		Bad:   sink("consumer.max.poll.records=100"),
		Good:  sink("consumer.override.max.poll.records=100"),
	},
	Check: checkClientKeyWithoutOverride,
}

func checkClientKeyWithoutOverride(p *Pass) {
	for _, s := range p.strays {
		if s.cause == lacksOverride {
			key := strings.Replace(s.Key, ".", ".override.", 1)
			finding := p.Report(s.Setting, "Connect ignores %s in a connector, so the worker's value applies; write %s", keyOf(s.Setting), connect.Quote(key)).advice(!p.Config.Lacks(key))
			if p.Config.Lacks(key) {
				finding.renameTo(key)
			}
		}
	}
}
