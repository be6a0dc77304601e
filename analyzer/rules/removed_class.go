package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var removedClass = Rule{
	Rule: report.Rule{
		ID:       "removed-class",
		Severity: report.Error,
		Summary:  "A plugin's class is not in the release that runs it.",
		Explanation: "The class was removed or renamed, so Connect cannot load it. Without a version in the settings the newest release is assumed, and " +
			"the finding is a warning.",
		Bad:  sink("transforms=unwrap", "transforms.unwrap.type=io.debezium.transforms.UnwrapFromEnvelope"),
		Good: sink("transforms=unwrap", "transforms.unwrap.type=io.debezium.transforms.ExtractNewRecordState"),
	},
	Check: checkRemovedClass,
}

func checkRemovedClass(p *Pass) {
	for _, c := range p.components {
		if presence := presenceOf(c); presence != connect.Present {
			p.Report(c.Class.Setting, "%s %s, so Connect cannot load it and the connector cannot run; %s",
				c.Class.Setting.Quoted(), absence(c, c.Plugin.Lifetime), successor(c.Plugin.Lifetime, presence, "use another class")).
				assuming(presence != connect.Absent).About(c.Plugin.Class)
		}
	}
}

func presenceOf(c *connect.Component) connect.Presence {
	if c.Plugin == nil {
		return connect.Present
	}
	return c.Versions.Presence(c.Plugin.Lifetime)
}
