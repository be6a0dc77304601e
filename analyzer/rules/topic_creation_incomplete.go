package rules

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

var topicCreationIncomplete = Rule{
	Rule: report.Rule{
		ID:       "topic-creation-incomplete",
		Severity: report.Warning,
		Summary:  "Topic creation lacks a valid partition count or replication factor.",
		Explanation: "Any `topic.creation.` key makes `topic.creation.default.partitions` and `topic.creation.default.replication.factor` required. Each " +
			"must be positive, or -1 for the broker's default. Connect accepts the config and the connector fails at start, unless the worker " +
			"has topic creation switched off.",
		Bad:  source("topic.creation.default.partitions=6"),
		Good: source(topicDefaults),
	},
	Check: checkTopicCreationIncomplete,
}

func checkTopicCreationIncomplete(p *Pass) {
	settings := p.Config.WithPrefix(creationPrefix)
	if p.Direction != report.Source || len(settings) == 0 {
		return
	}
	var missing []string
	for _, name := range []string{"partitions", "replication.factor"} {
		if key := creationPrefix + "default." + name; p.lacks(key) {
			missing = append(missing, key)
		}
		for _, group := range append(p.get(groupsKey).Items(), "default") {
			value := p.get(creationPrefix + group + "." + name)
			if count, _ := value.Int(); value.Setting != nil && !value.Unknown && count < 1 && count != -1 {
				p.Report(value.Setting, "%s is %s, so the connector fails at start; use a positive number, or -1 for the broker's default", keyOf(value.Setting), value.Setting.Quoted())
			}
		}
	}
	if len(missing) > 0 && !settings[0].Conditional {
		p.Report(settings[0], "%s turns topic creation on, so the connector fails at start; set %s too", keyOf(settings[0]), strings.Join(missing, " and ")).About("defaults")
	}
}
