package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/reporter/github"
)

// defaults repeats those of action.yml, for a run of the bare image.
var defaults = map[string]string{
	"github-token": "", "paths": "", "exclude": "", "config": "", "id": "",
	"fail-on": "error", "fail-on-change": "false", "comments": "true", "diagrams": "inline", "sarif-file": "connectlint.sarif", "upload-sarif": "true",
}

type inputs struct {
	github.Options
	token, config, sarifFile  string
	paths, exclude            []string
	uploadSARIF, failOnChange bool
}

func readInputs(workflow *github.Workflow) (inputs, error) {
	var problems []error
	text := func(name string) string { return workflow.Input(name, defaults[name]) }
	oneOf := func(name string, allowed ...string) string {
		value := strings.ToLower(text(name))
		if !slices.Contains(allowed, value) {
			problems = append(problems, fmt.Errorf("the %s input is %q; use one of: %s", name, text(name), strings.Join(allowed, ", ")))
		}
		return value
	}
	in := inputs{
		Options: github.Options{
			ID:       text("id"),
			Comments: oneOf("comments", "true", "false") == "true",
			Diagrams: github.Diagrams(oneOf("diagrams", string(github.DiagramsInline), string(github.DiagramsSummary), string(github.DiagramsOff))),
		},
		token:        text("github-token"),
		config:       inWorkspace(text("config")),
		sarifFile:    inWorkspace(text("sarif-file")),
		paths:        pathList(text("paths")),
		exclude:      pathList(text("exclude")),
		failOnChange: oneOf("fail-on-change", "true", "false") == "true",
		uploadSARIF:  oneOf("upload-sarif", "true", "false") == "true",
	}
	if err := in.FailOn.UnmarshalText([]byte(text("fail-on"))); err != nil {
		problems = append(problems, fmt.Errorf("the fail-on input: %w", err))
	}
	if !regexp.MustCompile(`^[\w./-]{0,100}$`).MatchString(in.ID) {
		problems = append(problems, fmt.Errorf("the id input is %q; use up to 100 letters, digits, dots, slashes, hyphens and underscores", in.ID))
	}
	return in, errors.Join(problems...)
}

// category names the job's set of alerts in code scanning.
func (in inputs) category() string {
	if in.ID == "" {
		return "connectlint"
	}
	return "connectlint/" + in.ID
}

// pathList splits at line breaks, and at commas other than those in a glob's braces.
func pathList(text string) []string {
	var paths []string
	for _, item := range regexp.MustCompile(`(?:\{[^}\n]*\}|[^,\n])+`).FindAllString(text, -1) {
		if item = strings.TrimSpace(item); item != "" {
			paths = append(paths, inWorkspace(item))
		}
	}
	return paths
}

// inWorkspace makes a path that starts with ${{ github.workspace }} relative. Later steps need
// that too, since the workspace has another name outside the container.
func inWorkspace(name string) string {
	if name == "" {
		return ""
	}
	return path.Clean(strings.TrimPrefix(name+"/", workspace()+"/"))
}

func workspace() string { return cmp.Or(os.Getenv("GITHUB_WORKSPACE"), ".") }
