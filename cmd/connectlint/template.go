package main

import (
	"fmt"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/reporter"
)

type templateCommand struct{ runChoice }

func (c *templateCommand) Run(console *console) error {
	run, err := c.prepare(console, analyzer.RunOptions{})
	if err != nil {
		return err
	}
	text, name := run.Template()
	fmt.Fprintf(console.err, "Fill this in and save it as %s beside the config.\n", reporter.Plain(name))
	_, err = console.out.Write(text)
	return err
}
