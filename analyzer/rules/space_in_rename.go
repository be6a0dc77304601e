package rules

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var spaceInRename = Rule{
	Rule: report.Rule{
		ID:          "space-in-rename",
		Severity:    report.Warning,
		Summary:     "A ReplaceField rename has a space beside its colon.",
		Explanation: "The space counts as part of the name. `id: key` makes a field whose name starts with a space, and `id :key` renames nothing.",
		Fixes:       "Removes the space.",
		Bad:         sink("transforms=rename", "transforms.rename.type="+replaceFieldClass+"$Value", "transforms.rename.renames=id: key"),
		Good:        sink("transforms=rename", "transforms.rename.type="+replaceFieldClass+"$Value", "transforms.rename.renames=id:key"),
	},
	Check: checkSpaceInRename,
}

func checkSpaceInRename(p *Pass) {
	for _, u := range p.known {
		if u.name != "renames" || !u.owner.Is(replaceFieldClass) {
			continue
		}
		for _, rename := range u.items() {
			if containsAny(rename, ": ", " :") {
				from, to, _ := strings.Cut(rename, ":")
				p.Report(u.Setting, "the space beside the colon in %s is part of a field's name, so the rename goes wrong; remove it", connect.Quote(rename)).About(connect.Trim(from)).
					setTo(strings.Replace(u.Value, rename, connect.Trim(from)+":"+connect.Trim(to), 1))
			}
		}
	}
}
