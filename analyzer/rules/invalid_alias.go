package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var invalidAlias = Rule{
	Rule: report.Rule{
		ID:       "invalid-alias",
		Severity: report.Error,
		Summary:  "A list of transforms, predicates or topic groups has a repeated, empty or undefined alias.",
		Explanation: "Connect rejects a list that repeats an alias, and a transform or a predicate that has no `type`. A trailing comma lists the empty " +
			"alias, which has none.",
		Bad:  sink("transforms=mask,", maskSSN),
		Good: sink("transforms=mask", maskSSN),
	},
	Check: checkInvalidAlias,
	role:  judgesValue,
}

func checkInvalidAlias(p *Pass) {
	p.checkAliasList(connect.TransformsKey)
	p.checkAliasList(connect.PredicatesKey)
	if p.Direction == report.Source {
		p.checkAliasList(groupsKey)
	}
	p.checkTypes(connect.TransformsKey, p.Transforms)
	p.checkTypes(connect.PredicatesKey, p.Predicates)
}

func (p *Pass) checkAliasList(listKey string) {
	list := p.get(listKey)
	if list.Unknown {
		return
	}
	aliases := list.Items()
	if listKey != groupsKey && slices.Contains(aliases, "") {
		p.Report(list.Setting, "%s %s has an empty alias, which has no type, so %s; remove the extra comma", listKey, list.Setting.Quoted(), rejected)
	} else if alias, found := firstRepeat(aliases); found {
		p.Report(list.Setting, "%s lists %s twice, so %s; list it once, or give the second use its own alias", listKey, connect.Quote(alias), rejected)
	}
}

func firstRepeat(items []string) (item string, found bool) {
	seen := map[string]bool{}
	for _, item := range items {
		if seen[item] {
			return item, true
		}
		seen[item] = true
	}
	return "", false
}

// checkTypes gives one finding for a list, however many of its aliases have no type.
func (p *Pass) checkTypes(listKey string, listed []*connect.Component) {
	var untyped []*connect.Component
	for _, component := range listed {
		if component.Class.Empty() && !p.get(component.Prefix+"type").Unknown {
			untyped = append(untyped, component)
		}
	}
	if len(untyped) == 0 {
		return
	}
	first, others := untyped[0], ""
	if len(untyped) > 1 {
		others = fmt.Sprintf(", like %d more in the list", len(untyped)-1)
	}
	fix := "set " + connect.Quote(first.Prefix+"type") + ", or take it off the list"
	if at := slices.IndexFunc(p.blocks, func(b *block) bool { return b.listedAs == first }); at >= 0 {
		fix = "did you mean " + connect.Quote(p.blocks[at].alias) + "?"
	}
	p.Report(cmp.Or(first.Class.Setting, p.Config.Setting(listKey)), "%s %s has no type%s, so %s; %s", first.Kind, connect.Quote(first.Name), others, rejected, fix).
		About(listKey + " without a type")
}
