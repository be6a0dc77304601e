package rules

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var transformNotListed = Rule{
	Rule: report.Rule{
		ID:       "transform-not-listed",
		Severity: report.Error,
		Summary:  "A transform is configured but is not in the transforms list.",
		Explanation: "Connect runs only the aliases in `transforms`, and ignores the other blocks without a word. The finding is an error when the block " +
			"would have masked or removed a field, which now gets through.",
		Bad:  sink(maskSSN),
		Good: sink("transforms=mask", maskSSN),
	},
	Check:            checkTransformNotListed,
	role:             explainsShape,
	HoldsWhenManaged: true,
}

func checkTransformNotListed(p *Pass) {
	for _, b := range p.unlisted(catalog.Transform) {
		consequence, leaks := "it never runs", p.wouldHideFields(b)
		if leaks {
			consequence += " and the fields that it would hide get through"
		}
		p.reportBlock(b, "transform %s is not in the transforms list, so %s; add it to the list, or remove its keys", connect.Quote(b.alias), consequence).assuming(!leaks)
	}
}

func (p *Pass) wouldHideFields(b *block) bool {
	plugin := pluginNamed(b.kind, p.Config.Get(b.prefix()+"type").Text)
	// Beside a listed transform of the same class, the block may be an older form of it.
	if plugin == nil || slices.ContainsFunc(p.Transforms, func(t *connect.Component) bool { return t.Plugin == plugin && p.repeats(b, t) }) {
		return false
	}
	return plugin.Class == maskFieldClass || plugin.Class == replaceFieldClass && p.Config.Get(b.prefix()+"exclude").Filled()
}

// repeats tells whether a listed transform hides every field that a block names.
func (p *Pass) repeats(b *block, listed *connect.Component) bool {
	for _, key := range []string{"fields", "exclude"} {
		hidden := listed.Get(key)
		for _, field := range p.Config.Get(b.prefix() + key).Items() {
			if !hidden.Unknown && !slices.Contains(hidden.Items(), field) {
				return false
			}
		}
	}
	return true
}
