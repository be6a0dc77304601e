package main

import (
	"github.com/connectlint/connectlint/analyzer/rules"
)

// mainWithBugs adds a rule that panics on certain names, in a parallel phase and in a serial one.
func mainWithBugs() {
	rules.All = append(rules.All, &rules.Rule{
		Check: func(p *rules.Pass) {
			if p.Name == "parallel-bug" {
				panic(p.Config.Get("file").Text)
			}
		},
		CheckProject: func(p *rules.ProjectPass) {
			for _, connector := range p.Connectors {
				if connector.Name == "serial-bug" {
					_ = connector.Transforms[7]
				}
			}
		},
	})
	main()
}
