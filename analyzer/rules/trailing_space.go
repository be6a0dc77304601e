package rules

import (
	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var trailingSpace = Rule{
	Rule: report.Rule{
		ID:       "trailing-space",
		Severity: report.Error,
		Summary:  "A value that Connect does not trim has a space around it.",
		Explanation: "Connect trims most values, but reads `connector.class` and a transform's `predicate` and `negate` as they are. The class or the " +
			"predicate is then not found, and `true` with a space counts as false. From Kafka 3.8 the same holds for a converter's class, and in 4.4 for a transform's `type`. Debezium's " +
			"sources do not trim numbers, `topic.prefix` or `slot.name`.",
		Fixes: "Removes the space.",
		Bad:   restBody("", auditTopics+",\n"+spacedNegate+`"true "`),
		Good:  restBody("", auditTopics+",\n"+spacedNegate+`"true"`),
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
	for _, c := range p.Converters() {
		if !c.Inherited && isSpaced(c.Class) && !p.Framework.Versions.Before("3.8") {
			p.reportSpace(c.Class, "Kafka 3.8 and later reject the connector").assuming(!p.Framework.Versions.AtLeast("3.8"))
		}
	}
	for _, u := range p.known {
		if isSpaced(u.value()) && debeziumReadsRaw(u) {
			p.reportSpace(u.value(), refusal(u.owner, u.spec)).assuming(p.loosely(u.owner, u.name))
		}
	}
	for _, t := range p.Transforms {
		// Validation accepts this, and creating the connector then fails.
		if !p.Framework.Versions.Before("4.1") {
			p.reportSpace(t.Class, "Kafka 4.4 rejects the connector").assuming(!p.Framework.Versions.AtLeast("4.4"))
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

func (p *Pass) reportSpace(value connect.Value, consequence string) *Finding {
	if !isSpaced(value) {
		return &Finding{}
	}
	return p.Report(value.Setting, "%s is %s with white space, so %s; remove the space", keyOf(value.Setting), value.Setting.Quoted(), consequence).setTo(value.Text)
}

// debeziumReadsRaw follows the validators of Debezium's Field, which get a source's values untrimmed.
func debeziumReadsRaw(u use) bool {
	plugin := u.owner.Plugin
	return plugin.Product == "debezium" && plugin.Direction == report.Source && u.owner.Versions.Presence(u.spec.Lifetime) == connect.Present &&
		(u.spec.Type == catalog.Int || u.spec.Type == catalog.Long || u.name == "topic.prefix" || u.name == "slot.name")
}

func isSpaced(value connect.Value) bool { return value.Filled() && value.Text != value.Setting.Value }
