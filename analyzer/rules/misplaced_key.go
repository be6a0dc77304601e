package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var misplacedKey = Rule{
	Rule: report.Rule{
		ID:          "misplaced-key",
		Severity:    report.Warning,
		Summary:     "A key belongs to the worker, or to a connector of the other direction.",
		Explanation: "Connect accepts the key and nothing reads it. A worker's key is a note, since the worker may well have the same value.",
		Bad:         sink(topicDefaults),
		Good:        source(topicDefaults),
	},
	Check: checkMisplacedKey,
}

func checkMisplacedKey(p *Pass) {
	for _, s := range p.strays {
		switch {
		case s.cause == workerOnly:
			p.Report(s.Setting, "%s is a worker's setting, so it has no effect in a connector; move it to the worker, or remove it", keyOf(s.Setting)).AtMost(report.Note)
		case s.cause == otherDirection && !hasAnyPrefix(s.Key, deadLetterPrefix, creationPrefix):
			// Sources are often given a topics key out of habit.
			p.Report(s.Setting, "Connect does not read %s for a %s, so it has no effect; remove it", keyOf(s.Setting), p.Direction).advice(s.Key == connect.TopicsKey)
		}
	}
	if p.Direction != report.Sink {
		return
	}
	if settings := p.Config.WithPrefix(creationPrefix); len(settings) > 0 {
		p.Report(settings[0], "only a source creates topics, so Connect ignores %s here; remove the topic.creation keys", keyOf(settings[0])).About(creationPrefix)
	}
}
