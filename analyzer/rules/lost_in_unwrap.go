package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

var lostInUnwrap = Rule{
	Rule: report.Rule{
		ID:          "lost-in-unwrap",
		Severity:    report.Warning,
		Summary:     "A field is added to the change envelope, which the unwrap then throws away.",
		Explanation: "`ExtractNewRecordState` keeps only the row. A field that an earlier transform put beside `before` and `after` is not in it.",
		Bad:         cdc("transforms=tag,unwrap", tagOrigin, unwrapRewrite),
		Good:        cdc("transforms=unwrap,tag", tagOrigin, unwrapRewrite),
	},
	Check: checkLostInUnwrap,
}

const tagOrigin = "transforms.tag.type=" + kafkaTransforms + "InsertField$Value\ntransforms.tag.static.field=origin\ntransforms.tag.static.value=crm"

func checkLostInUnwrap(p *Pass) {
	if len(p.Transforms) < 2 {
		return
	}
	for j := range p.rows() {
		for i := range j.Steps {
			stage, before, after := j.Steps[i].Stage, j.Before(i).Value.Value, j.Steps[i].Record.Value.Value
			if !stage.Is(kafkaTransforms+"InsertField") || !flow.IsEnvelope(before) || j.Outcome != report.Delivered || flow.IsEnvelope(j.Record.Value.Value) {
				continue
			}
			for name := range flow.Fields(after) {
				_, was := flow.Lookup(before, name)
				if _, stays := flow.Lookup(j.Record.Value.Value, name); was == record.Present || stays == record.Present || p.mentionedBeyond(stage, name) {
					continue
				}
				problem := fmt.Sprintf("%s adds %s to the change envelope, so the unwrap throws it away", nameOf(stage), connect.Quote(name))
				if finding := p.reportOn(j, stage, stage.Class.Setting, problem, "run it after the unwrap"); finding != nil {
					finding.About(name)
				}
			}
		}
	}
}

// mentionedBeyond tells whether another transform may use a field before it is lost.
func (p *Pass) mentionedBeyond(stage *connect.Component, field string) bool {
	return slices.ContainsFunc(p.Config.WithPrefix(connect.TransformsKey+"."), func(setting *connect.Setting) bool {
		return !strings.HasPrefix(setting.Key, stage.Prefix) && !strings.HasSuffix(setting.Key, ".type") && strings.Contains(setting.Value, field)
	})
}
