package rules

import "github.com/connectlint/connectlint/analyzer/report"

var classNeedsVariant = Rule{
	Rule: report.Rule{
		ID:       "class-needs-variant",
		Severity: report.Error,
		Summary:  "A transform's class lacks its $Key or $Value.",
		Explanation: "Transforms that work on either side of a record are abstract classes, and only their nested `$Key` and `$Value` can be created. In " +
			"a script, an unquoted `$Value` is a variable that the shell replaces with nothing.",
		Bad:  sink("transforms=mask", "transforms.mask.type="+maskFieldClass, "transforms.mask.fields=ssn"),
		Good: sink("transforms=mask", maskSSN),
	},
	Check: checkClassNeedsVariant,
}

func checkClassNeedsVariant(p *Pass) {
	for _, t := range p.Transforms {
		if t.Plugin != nil && t.Plugin.Variants && t.Variant == "" {
			p.Report(t.Class.Setting, `%s is abstract, so %s; write "%s$Value" or $Key, and check that no shell or envsubst ate the suffix`,
				t.Class.Setting.Quoted(), rejected, t.Plugin.Class).About(t.Plugin.Class)
		}
	}
}
