package rules

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/report"
)

var invalidValue = Rule{
	Rule: report.Rule{
		ID:       "invalid-value",
		Severity: report.Error,
		Summary:  "A value is not one that its key accepts.",
		Explanation: "The value has the wrong type, is out of range or is not among the choices. This covers the keys of Connect itself, of client " +
			"overrides and of every known plugin. A choice that only older releases accept is a warning unless the version is known.",
		Fixes: "Corrects a choice that is in the wrong case.",
		Bad:   sink("errors.log.enable=yes"),
		Good:  sink("errors.log.enable=true"),
	},
	Check: checkInvalidValue,
	role:  judgesValue,
}

func checkInvalidValue(p *Pass) {
	for _, u := range p.known {
		value := u.value()
		// The name and the class have rules of their own, and a key that is gone is never parsed.
		if u.Key == connect.NameKey || u.Key == connect.ClassKey || !p.isLiteral(value) || u.owner.Versions.Presence(u.spec.Lifetime) != connect.Present {
			continue
		}
		if fix := violation(u.spec, value); fix != "" {
			p.Report(u.Setting, "%s cannot be %s, so %s; %s", keyOf(u.Setting), u.Quoted(), refusal(u.owner, u.spec), fix).
				assuming(p.loosely(u.owner, u.name) || p.predates(u)).About(subjectOf(u.owner, u.name)).setTo(inRightCase(u))
			continue
		}
		p.checkDistinct(u)
		p.checkChoiceExists(u)
	}
	for _, t := range p.Transforms {
		if t.Gate != nil && t.Gate.Negate.Setting != nil {
			if negate := p.get(t.Prefix + "negate"); p.isLiteral(negate) && !negate.Is("true", "false") {
				p.Report(negate.Setting, `%s cannot be %s, so %s; use "true" or "false"`, keyOf(negate.Setting), negate.Setting.Quoted(), rejected).About(subjectOf(t, "negate"))
			}
		}
	}
}

// inRightCase returns a value with each item spelt as the one choice that differs only in case, or "".
func inRightCase(u use) string {
	items := []string{u.Value}
	if u.spec.Type == catalog.List {
		items = strings.Split(u.Value, ",")
	}
	for i, item := range items {
		written := connect.Trim(item)
		choices := slices.DeleteFunc(slices.Clone(u.spec.Values), func(choice string) bool { return !strings.EqualFold(choice, written) })
		if len(choices) != 1 {
			return ""
		}
		items[i] = strings.Replace(item, written, choices[0], 1)
	}
	return strings.Join(items, ",")
}

// isLiteral tells whether Connect gets the value's text as we see it. Kubernetes reads YAML 1.1 and
// passes on JSON, so a bare yes becomes true and 1e3 becomes 1000.
func (p *Pass) isLiteral(value connect.Value) bool {
	setting := value.Setting
	if value.Unknown || setting.Kind == document.Null {
		return false
	}
	if p.Document.Syntax != document.YAML || setting.ValueSpan.File == nil || setting.ValueSpan.Text() != setting.Value {
		return true
	}
	_, isInteger := value.Int()
	return !value.Is("yes", "no", "on", "off", "y", "n") && (setting.Kind != document.Number || isInteger)
}

// items returns the items of a known list, or else the whole known value.
func (u use) items() []string {
	switch value := u.value(); {
	case !value.Filled() || u.Kind == document.Null:
		return nil
	case u.spec.Type == catalog.List:
		return value.Items()
	default:
		return []string{value.Text}
	}
}

func (p *Pass) checkDistinct(u use) {
	since := u.spec.DistinctSince
	isAliasList := u.Key == connect.TransformsKey || u.Key == connect.PredicatesKey || u.Key == groupsKey
	if !u.spec.Distinct || isAliasList || since != "" && u.owner.Versions.Before(since) || !strings.Contains(u.Value, ",") {
		return
	}
	items, fault := u.items(), "has an empty item"
	if !slices.Contains(items, "") {
		item, found := firstRepeat(items)
		// Only validation refuses a repeat. A client drops it.
		if !found || isClient(u.owner) {
			return
		}
		fault = "repeats " + quotePart(u.Setting, item)
	}
	when := ""
	if !throughout(u.owner, since) {
		when = " since " + release(u.owner, since)
	}
	p.Report(u.Setting, "%s %s, so %s%s; remove the item", keyOf(u.Setting), fault, refusal(u.owner, u.spec), when).
		assuming(when != "" || p.loosely(u.owner, u.name)).About(subjectOf(u.owner, u.name))
}

func (p *Pass) checkChoiceExists(u use) {
	if len(u.spec.ValueLifetimes) == 0 {
		return
	}
	for _, item := range u.items() {
		lifetime := u.spec.ValueLifetimes[choiceOf(u.spec, item)]
		if presence := u.owner.Versions.Presence(lifetime); presence != connect.Present {
			p.Report(u.Setting, "%s %s %s, so %s; %s", keyOf(u.Setting), quotePart(u.Setting, item), absence(u.owner, lifetime), refusal(u.owner, u.spec), successor(lifetime, presence, choicesOf(u.spec))).
				assuming(presence != connect.Absent).About(subjectOf(u.owner, u.name))
			return
		}
	}
}
