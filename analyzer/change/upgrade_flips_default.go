package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/report"
)

var upgradeFlipsDefault = Rule{
	Rule: warning(report.Rule{
		ID:      "upgrade-flips-default",
		Summary: "A plugin's new version has another default for a key that the connector leaves unset.",
		Explanation: "The config is the same, and the connector behaves differently. Defaults that are only numbers are listed in the review, and give no " +
			"finding. A key that the new version no longer reads is reported by `removed-key`.",
		Before: append(cdc(usersTable), file(".connectlint.yml", `versions: {debezium: "2.2"}`)...),
		After:  append(cdc(usersTable), file(".connectlint.yml", `versions: {debezium: "2.7"}`)...),
	}),
	check: checkUpgradeFlipsDefault,
}

func checkUpgradeFlipsDefault(p *pass) {
	for _, pair := range p.stages {
		var flips []string
		for _, change := range pair.settings {
			_, isNumber := change.now.Int()
			if change.flipped && !isNumber && pair.stage().Kind != catalog.Converter && pair.now.Plugin.Key(change.spec.Name) != nil && len(change.now.Text) < 60 {
				flips = append(flips, connect.Quote(change.spec.Name)+" "+fromTo(change.old, change.now))
			}
		}
		if flips == nil {
			continue
		}
		what := upgradeOf(pair.old, pair.now) + " changes the default of " + listed(flips)
		p.effects = append(p.effects, what)
		p.warnAt(p.now.Connector, p.versionLine(pair.now), what, "%s; to keep today's behaviour, set the old %s in the connector before you upgrade", what, agree(flips, "value", "values"))
	}
}

// versionLine finds where the head gives a plugin's version.
func (p *pass) versionLine(plugin *connect.Component) document.Span {
	places := []document.Span{{File: p.head.Settings.Source}}
	if asked := plugin.Config.Setting(cmp.Or(plugin.Prefix, "connector.") + "plugin.version"); asked != nil {
		places = append(places, asked.ValueSpan)
	}
	if p.now.Worker != nil {
		places = append(places, document.Span{File: p.now.Worker.Span.File})
	}
	version := string(plugin.Versions.Newest)
	for _, place := range slices.DeleteFunc(places, func(place document.Span) bool { return place.File == nil }) {
		if at := strings.Index(place.File.Text[place.Start:], version); at >= 0 {
			return document.Span{File: place.File, Start: place.Start + at, End: place.Start + at + len(version)}
		}
	}
	return p.now.Anchor().KeySpan
}
