package change

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/report"
)

var nameReused = Rule{
	Rule: warning(report.Rule{
		ID:      "name-reused",
		Summary: "A new connector takes the name of one that the change deletes.",
		Explanation: "Offsets are filed under a connector's name, and outlive it. A different connector of that name resumes from them, and seems to skip " +
			"data. Only a name that the base still has can be seen: one that was deleted earlier cannot.",
		Before: sink(),
		After:  file("sink.properties", "name=users-file\nconnector.class=com.example.ArchiveSinkConnector\ntopics=crm-users\n"),
	}),
	check: checkNameReused,
}

func checkNameReused(p *pass) {
	name := p.now.Config.Setting(connect.NameKey)
	if name == nil || p.old.Name != p.now.Name {
		return
	}
	old, now := p.old.Component, p.now.Component
	former := "a " + connect.Quote(old.ShortClass())
	switch {
	case old.Plugin != now.Plugin || old.Plugin == nil && old.ShortClass() != now.ShortClass():
		if !p.edited(old.Class, now.Class) || old.ShortClass() == now.ShortClass() || p.old.Direction != p.now.Direction {
			return
		}
	case p.old.File().Path != p.BasePath(p.now.File().Path) && readOtherInputs(p.old, p.now):
		former = "the connector in " + connect.Quote(p.old.File().Path)
	default:
		return
	}
	p.warn(name, connect.NameKey, "it takes over the name and the offsets of "+former+", and may skip data",
		"%s was the name of %s, and offsets follow the name, so this one may resume where that one stopped and skip data; give it a new name, or stop it and delete the offsets first",
		connect.Quote(p.now.Name), former)
}

// readOtherInputs tells whether two connectors name their tables or topics, and share none.
func readOtherInputs(old, now *flow.Route) bool {
	olds, _ := byKind(old.Journeys)
	news, _ := byKind(now.Journeys)
	unnamed := probeKind{event: endpoint.Row}
	return olds != nil && news != nil && !slices.Contains(olds, unnamed) && !slices.Contains(news, unnamed) &&
		!slices.ContainsFunc(olds, func(kind probeKind) bool { return kind.event == endpoint.Row && slices.Contains(news, kind) })
}
