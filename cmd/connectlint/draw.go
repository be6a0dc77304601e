package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/reporter"
)

type drawCommand struct {
	selection
	Format   string `enum:"text,mermaid" default:"text" help:"The diagrams' format: ${enum}."`
	Overview bool   `help:"Draw each whole environment: its sources, topics and sinks."`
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
	if c.Overview && len(c.Paths) > 0 {
		if err := widenToEnvironments(result, space); err != nil {
			return err
		}
	}
	space.relocate(result, space.workingDir)
	for _, finding := range result.Findings {
		if finding.Rule == "syntax" {
			fmt.Fprintln(console.err, reporter.Plain(fmt.Sprintf("connectlint: not drawn: %s:%d: %s", finding.File, finding.Line, finding.Message)))
		}
	}
	drawMermaid, drawText := reporter.DrawMermaid, reporter.DrawText
	if c.Overview {
		drawMermaid, drawText = reporter.OverviewMermaid, reporter.OverviewText
	}
	if c.Format == "mermaid" {
		warnIfEmpty(console, result)
		return cmp.Or(drawMermaid(console.out, result), result.Bug)
	}
	return cmp.Or(drawText(console.out, result, reporter.TextOptions{Color: console.color}), result.Bug)
}

// widenToEnvironments adds the connectors that share an environment with those that the paths chose.
func widenToEnvironments(result *report.Report, space *workspace) error {
	chosen := map[string]bool{}
	for i := range result.Connectors {
		chosen[result.Connectors[i].Environment] = true
	}
	options := space.options
	options.Paths = append([]string{"."}, options.Paths...)
	whole, err := analyzer.Analyze(space.files, options)
	if err != nil {
		return err
	}
	result.Bug = whole.Bug
	result.Connectors = slices.DeleteFunc(whole.Connectors, func(c report.Connector) bool { return !chosen[c.Environment] })
	return nil
}
