package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/dryrun"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

var dottedField = Rule{
	Rule: report.Rule{
		ID:       "dotted-field",
		Severity: report.Warning,
		Summary:  "A transform is given a path, and looks for one field with a dot in its name.",
		Explanation: "Kafka's transforms see only top-level fields, so the nested one is left as it is, or the record fails. `ExtractField` follows a path " +
			"with `field.syntax.version=V2`. Nothing is said after a transform that may have made such a name.",
		Bad:  sink("transforms=pick", pickField, "transforms.pick.field=order.id"),
		Good: sink("transforms=pick", pickField, "transforms.pick.field=order.id", "transforms.pick.field.syntax.version=V2"),
	},
	Check: checkDottedField,
}

const pickField = "transforms.pick.type=" + kafkaTransforms + "ExtractField$Value"

func checkDottedField(p *Pass) {
	for _, u := range p.known {
		if !strings.Contains(u.Value, ".") || !slices.Contains([]string{"field", "fields", "include", "exclude", "renames", "spec"}, u.name) ||
			!strings.HasPrefix(u.owner.Plugin.Class, kafkaTransforms) || u.owner.Is(kafkaTransforms+"HoistField") || !p.lacks(u.owner.Prefix+"field.syntax.version") {
			continue
		}
		for _, item := range u.items() {
			if path, _, _ := strings.Cut(item, ":"); strings.Contains(path, ".") && p.judgePath(u, path) {
				break
			}
		}
	}
}

// judgePath tells whether a row reaches the transform with no such field in sight.
func (p *Pass) judgePath(u use, path string) bool {
	fix := "run Flatten first"
	if u.owner.Plugin.Key("field.syntax.version") != nil {
		fix = "set " + u.owner.Prefix + "field.syntax.version=V2"
	}
	for j := range p.rows() {
		step := j.StepOf(u.owner)
		if step < 0 || slices.ContainsFunc(j.Steps[:step], mayMakeDottedNames) || j.Upstream != nil && slices.ContainsFunc(j.Upstream.Steps, mayMakeDottedNames) {
			return false
		}
		if _, presence := flow.Lookup(sideOf(u.owner, j.Before(step)).Value, path); presence != record.Present {
			problem := fmt.Sprintf("%s takes %s as one field's name and not as a path, so it finds no nested field", nameOf(u.owner), connect.Quote(path))
			if finding := p.reportOn(j, u.owner, u.Setting, problem, fix); finding != nil {
				finding.About(path)
			}
			return true
		}
	}
	return false
}

func mayMakeDottedNames(step dryrun.Step) bool {
	return step.Stage.Kind == catalog.Transform && (step.Stage.Plugin == nil || step.Stage.Is(kafkaTransforms+"Flatten"))
}
