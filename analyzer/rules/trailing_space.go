package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var trailingSpace = Rule{
	Rule: report.Rule{
		ID:       "trailing-space",
		Severity: report.Error,
		Summary:  "A value that Connect does not trim has a space around it.",
		Explanation: "Connect trims most values, but reads `connector.class` and a transform's `predicate` and `negate` as they are. The class or the " +
			"predicate is then not found, and `true` with a space counts as false. Kafka 4.4 refuses a space after a transform's `type` too.",
		Bad:  restBody("", auditTopics+",\n"+spacedNegate+`"true "`),
		Good: restBody("", auditTopics+",\n"+spacedNegate+`"true"`),
	},
	Check: checkTrailingSpace,
	role:  explainsValue,
}

const spacedNegate = `    "predicates": "tombstone",
    "predicates.tombstone.type": "` + kafkaTransforms + `predicates.RecordIsTombstone",
    "transforms": "flat",
    "transforms.flat.type": "` + kafkaTransforms + `Flatten$Value",
    "transforms.flat.predicate": "tombstone",
    "transforms.flat.negate": `

func checkTrailingSpace(p *Pass) {
	p.reportSpace(p.Component.Class, "Connect does not find the class")
	for _, t := range p.Transforms {
		if isSpaced(t.Class) && !p.Framework.Versions.Before("4.1") {
			p.Report(t.Class.Setting, "%s is %s with white space, so Kafka 4.4 rejects the connector; remove the space", keyOf(t.Class.Setting), t.Class.Setting.Quoted()).
				assuming(!p.Framework.Versions.AtLeast("4.4"))
		}
		if t.Gate == nil {
			continue
		}
		p.reportSpace(p.get(t.Prefix+"predicate"), "the task does not find the predicate and fails at start")
		if negate := p.get(t.Prefix + "negate"); negate.True() {
			p.reportSpace(negate, "it counts as false and the transform runs on the wrong records")
		}
	}
}

func (p *Pass) reportSpace(value connect.Value, consequence string) {
	if isSpaced(value) {
		p.Report(value.Setting, "%s is %s with white space, so %s; remove the space", keyOf(value.Setting), value.Setting.Quoted(), consequence)
	}
}

func isSpaced(value connect.Value) bool { return value.Filled() && value.Text != value.Setting.Value }
