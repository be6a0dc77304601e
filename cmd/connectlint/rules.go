package main

import (
	"fmt"

	"github.com/connectlint/connectlint/analyzer/rules"
	"github.com/connectlint/connectlint/reporter"
)

type rulesCommand struct {
	ID string `arg:"" optional:"" help:"The rule to explain."`
}

func (c *rulesCommand) Run(console *console) error {
	options := reporter.TextOptions{Color: console.color}
	if c.ID == "" {
		return reporter.RuleList(console.out, rules.Docs(), options)
	}
	rule := rules.Find(c.ID)
	if rule == nil {
		return fmt.Errorf("there is no rule %q; `connectlint rules` lists them", c.ID)
	}
	return reporter.RuleText(console.out, rule.Rule, options)
}
