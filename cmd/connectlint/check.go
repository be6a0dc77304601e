package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/cmd/internal/checkout"
	"github.com/connectlint/connectlint/reporter"
)

type checkCommand struct {
	selection
	Format    string          `enum:"text,json,sarif,markdown" default:"text" help:"The report's format: ${enum}."`
	Effective bool            `help:"With --format json, add each connector's effective settings."`
	FailOn    report.Severity `default:"error" placeholder:"SEVERITY" help:"Exit 1 on a finding this severe: error (the default), warning, note or never."`
	Base      string          `xor:"base" placeholder:"GIT-REF" help:"Report only what the working tree adds to its merge base with this ref."`
	BaseDir   string          `xor:"base" placeholder:"DIR" type:"existingdir" help:"Report only what differs from the tree in this folder."`
	Fix       bool            `help:"Make each edit that is the only right one, then report what is left."`
}

func (c *checkCommand) Run(console *console) error {
	if c.Effective && c.Format != "json" {
		return errors.New("--effective needs --format json")
	}
	space, err := c.open(console.in)
	if err != nil {
		return err
	}
	space.options.Effective, space.options.NoDiagrams = c.Effective, c.Format == "text" || c.Format == "sarif"
	if space.options.Base, err = c.base(space); err != nil {
		return err
	}
	result, err := c.analyze(console, space)
	if err != nil {
		return err
	}
	if result.Bug != nil && c.Format == "sarif" {
		// Code scanning would close the alerts of the files that were left out.
		return result.Bug
	}
	if err := cmp.Or(c.write(console, space, result), result.Bug); err != nil {
		return err
	}
	if result.Fails(c.FailOn) {
		return errFailed
	}
	return nil
}

func (c *checkCommand) analyze(console *console, space *workspace) (*report.Report, error) {
	if c.Fix {
		return repair(console, space)
	}
	return analyzer.Analyze(space.files, space.options)
}

func (c *checkCommand) base(space *workspace) (*analyzer.Base, error) {
	switch {
	case c.Base != "":
		return gitBase(space, c.Base)
	case c.BaseDir != "":
		return folderBase(space, c.BaseDir)
	}
	return nil, nil
}

func (c *checkCommand) write(console *console, space *workspace, result *report.Report) error {
	if c.Format == "sarif" || c.Format == "json" {
		warnIfEmpty(console, result)
	}
	if c.Format == "sarif" {
		// Code scanning wants paths from the top of the repository.
		top := space.repositoryTop()
		space.relocate(result, top)
		files, err := checkout.At(top)
		if err != nil {
			return err
		}
		return reporter.SARIF(console.out, result, reporter.SARIFOptions{Version: reporter.Version, Files: files})
	}
	space.relocate(result, space.workingDir)
	switch c.Format {
	case "json":
		return reporter.JSON(console.out, result)
	case "markdown":
		_, err := io.WriteString(console.out, reporter.Markdown(result, reporter.MarkdownOptions{FailOn: c.FailOn}))
		return err
	}
	return reporter.Text(console.out, result, reporter.TextOptions{Color: console.color, FailOn: c.FailOn})
}

// warnIfEmpty is for the formats that have no room to say so themselves.
func warnIfEmpty(console *console, result *report.Report) {
	if len(result.Connectors) == 0 && len(result.Findings) == 0 {
		fmt.Fprintln(console.err, "connectlint: warning: no connector was found in these files")
	}
}
