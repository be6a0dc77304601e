package rules

import (
	"fmt"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

var fieldNotFound = Rule{
	Rule: report.Rule{
		ID:          "field-not-found",
		Severity:    report.Warning,
		Summary:     "A transform names a field that the record does not have, and silently goes on.",
		Explanation: "Most transforms ignore a field that is not there, and on schemaless data some put a null in its place. The name is misspelt, an earlier transform removed or renamed the field, or the record is still a change envelope.",
		Bad:         cdc("transforms=cast,unwrap", castAge, unwrapRewrite),
		Good:        cdc("transforms=unwrap,cast", castAge, unwrapRewrite),
	},
	Check: checkFieldNotFound,
}

const castAge = "transforms.cast.type=" + kafkaTransforms + "Cast$Value\ntransforms.cast.spec=age:int32"

func checkFieldNotFound(p *Pass) {
	p.checkKeyExists()
	for _, s := range p.skips(record.MissingField, true) {
		problem := fmt.Sprintf("%s finds no field %s, so it does nothing with it", nameOf(s.stage), connect.Quote(s.Field))
		fix := "name a field that exists"
		if s.Key != "add.fields" && s.Key != "add.headers" {
			fix = fixForMissing(s.Journey, s.step, s.stage, s.Field)
		}
		if finding := p.reportOn(s.Journey, s.stage, settingOf(s.stage, s.Key), problem, fix); finding != nil {
			finding.About(s.Field)
		}
	}
	p.checkOneField()
}

// checkKeyExists finds ExtractField$Key on a source's rows that have no key yet, which it passes on as null.
func (p *Pass) checkKeyExists() {
	for j := range p.rows() {
		for i, step := range j.Steps {
			if stage := step.Stage; stage.Is(kafkaTransforms+"ExtractField") && stage.Variant == "Key" && !step.Bypassed && j.Before(i).Key.Value == nil {
				p.reportOn(j, stage, stage.Class.Setting, nameOf(stage)+" gets records with no key, so the key stays null", "run ValueToKey before it")
				return
			}
		}
	}
}

// checkOneField finds a list where a transform takes one name, when no probe knows the record's fields.
func (p *Pass) checkOneField() {
	for _, u := range p.known {
		if u.name != "field" || !strings.Contains(u.Value, ",") || !u.owner.Is(kafkaTransforms+"ExtractField", kafkaTransforms+"TimestampConverter") {
			continue
		}
		for j := range p.rows() {
			p.reportOn(j, u.owner, u.Setting, fmt.Sprintf("%s takes %s as one field's name, so it finds none", nameOf(u.owner), u.Quoted()), "name a single field")
			break
		}
	}
}
