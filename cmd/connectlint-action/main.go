// Command connectlint-action is the entry point of the GitHub Action's image.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/discover"
	"github.com/connectlint/connectlint/analyzer/parallel"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/settings"
	"github.com/connectlint/connectlint/cmd/internal/checkout"
	"github.com/connectlint/connectlint/reporter"
	"github.com/connectlint/connectlint/reporter/github"
)

const (
	exitFindings    = 1
	exitCouldNotRun = 2
)

func main() {
	workflow := github.NewWorkflow(os.Getenv, os.Stdout)
	var failed bool
	var err error
	if bug := parallel.Catch(func() { failed, err = review(context.Background(), workflow) }); bug != nil {
		err = report.BugError(bug.Error(), nil)
	}
	if err != nil {
		workflow.Annotate(report.Error, report.Location{}, "connectlint could not run", err.Error())
		os.Exit(exitCouldNotRun)
	}
	if failed {
		os.Exit(exitFindings)
	}
}

func review(ctx context.Context, workflow *github.Workflow) (failed bool, err error) {
	in, err := readInputs(workflow)
	if err != nil {
		return false, err
	}
	root, err := os.OpenRoot(workspace())
	if err != nil {
		return false, fmt.Errorf("opening the workspace: %w", err)
	}
	defer root.Close()
	run, err := github.NewRun(workflow, checkout.Files(root), in.token)
	if err != nil {
		return false, err
	}
	result, change, err := analyze(ctx, run, checkout.Files(root), in)
	if err != nil {
		return false, err
	}
	result.Approval = run.Approval(ctx, result, change, in.failOnChange)
	if result.Bug != nil {
		// No SARIF: code scanning would close the alerts of the files that were left out.
		return true, errors.Join(result.Bug, run.Publish(ctx, result, change, in.Options))
	}
	sarif, err := writeSARIF(root, result, in)
	if err != nil {
		return false, fmt.Errorf("writing the sarif-file: %w", err)
	}
	if in.uploadSARIF {
		in.SARIF = sarif
	}
	err = errors.Join(run.Publish(ctx, result, change, in.Options), conclude(workflow, result, in))
	return result.Fails(in.FailOn), err
}

func analyze(ctx context.Context, run *github.Run, files fs.FS, in inputs) (*report.Report, *github.Change, error) {
	loaded, err := settings.Load(files, in.config)
	if err != nil {
		return nil, nil, err
	}
	options := analyzer.Options{Settings: loaded, Paths: in.paths, Exclude: in.exclude}
	change := run.ReadChange(ctx, func(path string) bool { return path == in.config || discover.Candidate(path) })
	if change.Comparable() {
		options.Base = &analyzer.Base{Changed: change.Changed, Renames: change.Renames}
		if change.Overlay != nil {
			options.Base.Files = discover.Overlay(files, change.Overlay)
		}
	}
	result, err := analyzer.Analyze(files, options)
	return result, change, err
}

func writeSARIF(root *os.Root, result *report.Report, in inputs) ([]byte, error) {
	var sarif bytes.Buffer
	if err := reporter.SARIF(&sarif, result, reporter.SARIFOptions{Category: in.category(), Version: reporter.Version, Files: checkout.Files(root)}); err != nil {
		return nil, err
	}
	// A relative path runs through the pull request's files, whose links must not lead out of the workspace.
	mkdirAll, writeFile := root.MkdirAll, root.WriteFile
	if filepath.IsAbs(in.sarifFile) {
		mkdirAll, writeFile = os.MkdirAll, os.WriteFile
	}
	if err := mkdirAll(filepath.Dir(in.sarifFile), 0o755); err != nil {
		return nil, err
	}
	return sarif.Bytes(), writeFile(in.sarifFile, sarif.Bytes(), 0o644)
}

// conclude sets the outputs and logs the verdict.
func conclude(workflow *github.Workflow, result *report.Report, in inputs) error {
	connectors, errorCount, warnings := len(result.Connectors), result.CountNew(report.Error), result.CountNew(report.Warning)
	verdict := "Passed"
	if result.Fails(in.FailOn) {
		verdict = "Failed"
	}
	workflow.Logf("%s (fail-on: %s). Connectors: %d. New errors: %d. New warnings: %d. Older findings: %d.",
		verdict, in.FailOn, connectors, errorCount, warnings, len(result.Findings)-len(result.New()))
	if remark := reporter.ApprovalRemark(result, in.FailOn); remark != "" {
		workflow.Logf("%s", remark)
	}
	return errors.Join(
		workflow.SetOutput("sarif-file", in.sarifFile),
		workflow.SetOutput("connectors", strconv.Itoa(connectors)),
		workflow.SetOutput("errors", strconv.Itoa(errorCount)),
		workflow.SetOutput("warnings", strconv.Itoa(warnings)),
	)
}
