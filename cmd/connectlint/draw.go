package main

import (
	"fmt"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/reporter"
)

type drawCommand struct {
	selection
	Format string `enum:"text,mermaid" default:"text" help:"The diagrams' format: ${enum}."`
}

func (c *drawCommand) Run(console *console) error {
	space, err := c.open(console.in)
	if err != nil {
		return err
	}
	result, err := analyzer.Analyze(space.files, space.options)
	if err != nil {
		return err
	}
	space.relocate(result, space.workingDir)
	for _, finding := range result.Findings {
		if finding.Rule == "syntax" {
			fmt.Fprintln(console.err, reporter.Plain(fmt.Sprintf("connectlint: not drawn: %s:%d: %s", finding.File, finding.Line, finding.Message)))
		}
	}
	if c.Format == "mermaid" {
		warnIfEmpty(console, result)
		return reporter.DrawMermaid(console.out, result)
	}
	return reporter.DrawText(console.out, result, reporter.TextOptions{Color: console.color})
}
