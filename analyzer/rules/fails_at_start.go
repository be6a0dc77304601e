package rules

import (
	"cmp"

	"github.com/connectlint/connectlint/analyzer/report"
)

var failsAtStart = Rule{
	Rule: report.Rule{
		ID:          "fails-at-start",
		Severity:    report.Error,
		Summary:     "A transform or a converter throws when it is configured.",
		Explanation: "Connect validates each key of a plugin by itself, and never calls `configure()`. Keys that do not go together are therefore accepted, and the task then fails to start.",
		Bad:         sink("transforms=tag\ntransforms.tag.type=" + kafkaTransforms + "InsertField$Value\ntransforms.tag.static.field=origin"),
		Good:        sink("transforms=tag\ntransforms.tag.type=" + kafkaTransforms + "InsertField$Value\ntransforms.tag.static.field=origin\ntransforms.tag.static.value=audit"),
	},
	Check: checkFailsAtStart,
}

func checkFailsAtStart(p *Pass) {
	for _, stop := range p.Route.StartFaults {
		stage, fault := stop.Stage, stop.Fault
		if setting := settingOf(stage, fault.Key); !stage.Inherited && !p.explained(stage, setting) {
			finding := p.Report(setting, "the task fails to start at %s: %s; %s", nameOf(stage), fault.Message, cmp.Or(fault.Fix, "correct its settings"))
			finding.About(subjectOf(stage, fault.Key)).assuming(p.loosely(stage, fault.Key) || setting != nil && isFillIn(setting.Value))
			finding.stage = stage
		}
	}
}
