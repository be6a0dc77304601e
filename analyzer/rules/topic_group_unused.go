package rules

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var topicGroupUnused = Rule{
	Rule: report.Rule{
		ID:       "topic-group-unused",
		Severity: report.Warning,
		Summary:  "A topic creation group applies to no topic.",
		Explanation: "A group counts only if `topic.creation.groups` lists it and it has an `include`. Otherwise its topics are created with the default " +
			"group's settings.",
		Bad:  source(topicDefaults, "topic.creation.compacted.include=audit", "topic.creation.compacted.cleanup.policy=compact"),
		Good: source(topicDefaults, "topic.creation.groups=compacted", "topic.creation.compacted.include=audit", "topic.creation.compacted.cleanup.policy=compact"),
	},
	Check: checkTopicGroupUnused,
}

func checkTopicGroupUnused(p *Pass) {
	list := p.get(groupsKey)
	if p.Direction != report.Source || list.Unknown {
		return
	}
	for _, group := range list.Items() {
		if group != "default" && group != "" && p.get(creationPrefix+group+".include").Empty() {
			p.Report(list.Setting, "topic group %s has no include, so it matches no topic; set %s", connect.Quote(group), connect.Quote(creationPrefix+group+".include")).About("no include")
		}
	}
	seen := append(list.Items(), "default")
	for _, setting := range p.Config.WithPrefix(creationPrefix) {
		rest := setting.Key[len(creationPrefix):]
		group, _, isGroup := strings.Cut(rest, ".")
		if isGroup && !slices.ContainsFunc(seen, func(name string) bool { return strings.HasPrefix(rest, name+".") }) {
			seen = append(seen, group)
			p.Report(setting, "topic group %s is not in %s, so Connect ignores it; add it to the list, or remove its keys", connect.Quote(group), groupsKey).About("not listed")
		}
	}
}
