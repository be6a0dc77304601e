package main

import (
	"fmt"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/reporter"
)

type rulesCommand struct {
	ID string `arg:"" optional:"" help:"The rule to explain."`
}

func (c *rulesCommand) Run(console *console) error {
	options := reporter.TextOptions{Color: console.color}
	if c.ID == "" {
		return reporter.RuleList(console.out, analyzer.Rules(), options)
	}
	rule, found := analyzer.FindRule(c.ID)
	if !found {
		return fmt.Errorf("there is no rule %q; `connectlint rules` lists them", c.ID)
	}
	return reporter.RuleText(console.out, rule, options)
}
