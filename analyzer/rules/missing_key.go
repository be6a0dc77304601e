package rules

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var missingKey = Rule{
	Rule: report.Rule{
		ID:       "missing-key",
		Severity: report.Error,
		Summary:  "A plugin lacks a key that it requires.",
		Explanation: "The key has no default, so the connector is rejected or fails at start. A key that only newer releases require is a warning unless " +
			"the version is known.",
		Bad:  sink(router, "transforms.route.regex=audit"),
		Good: sink(router, "transforms.route.regex=audit", "transforms.route.replacement=archive"),
	},
	Check: checkMissingKey,
}

func checkMissingKey(p *Pass) {
	for _, c := range p.components {
		if c.Plugin == nil || c.Config.Partial || presenceOf(c) != connect.Present {
			continue
		}
		for i := range c.Plugin.Keys {
			if spec := &c.Plugin.Keys[i]; spec.Required && isRequired(c, spec) && p.lacks(c.Prefix+spec.Name) && !p.isCoveredElsewhere(c, spec) {
				p.Report(c.Class.Setting, "%s requires %s, so %s; set it", readerOf(c), connect.Quote(c.Prefix+spec.Name), refusal(c, spec)).
					assuming(!isAlwaysRequired(c, spec) || p.loosely(c, spec.Name)).About(subjectOf(c, spec.Name))
			}
		}
	}
}

// isRequired tells whether the newest of a component's versions requires a key.
func isRequired(c *connect.Component, spec *catalog.Key) bool {
	return spec != nil && spec.Required && c.Versions.Presence(spec.Lifetime) == connect.Present &&
		(spec.RequiredSince == "" || !c.Versions.Before(spec.RequiredSince))
}

// isAlwaysRequired tells whether the older versions require it too, if only under an older name.
func isAlwaysRequired(c *connect.Component, spec *catalog.Key) bool {
	return throughout(c, spec.RequiredSince) && (throughout(c, spec.Since) ||
		slices.ContainsFunc(c.Plugin.Keys, func(old catalog.Key) bool { return old.ReplacedBy == spec.Name }))
}

// isCoveredElsewhere tells whether another rule speaks of the key, or its older name is set.
func (p *Pass) isCoveredElsewhere(c *connect.Component, spec *catalog.Key) bool {
	return c == p.Component && p.Framework.Plugin.Key(spec.Name) != nil || spec.Name == registryURLKey && usesConfluentRegistry(c) ||
		slices.ContainsFunc(p.known, func(u use) bool { return u.owner == c && u.spec.ReplacedBy == spec.Name })
}
