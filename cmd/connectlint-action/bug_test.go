package main

import (
	"os"
	"slices"
	"testing"

	"github.com/connectlint/connectlint/analyzer/rules"
)

// withBug makes the test binary act as the Action, with one more rule that panics.
const withBug = "with-bug"

func runWithBug() {
	rules.All = append(rules.All, &rules.Rule{Check: func(p *rules.Pass) {
		if p.Name == "cursed" {
			panic("a bug")
		}
	}})
	main()
}

func TestBugNamesItsFileAndUploadsNoSARIF(t *testing.T) {
	hub := newPull(t, nil, files{"cursed.json": sink("cursed"), "orders.json": sink("orders", loudReload)})
	job := hub.pullJob()
	self, err := os.Executable()
	must(t, err)
	job.command = []string{self, withBug}
	result := job.run(exitCouldNotRun)
	result.wantFaults("kept it from checking cursed.json")
	wantList(t, "findings", hub.places("finding"), "orders.json:16")
	wantText(t, hub.summary(), "cursed.json", "a bug in connectlint")
	wantEqual(t, "uploaded", slices.Contains(hub.calls, uploadSARIF), false)
	_, err = os.Stat(job.workspace.dir + "/connectlint.sarif")
	wantEqual(t, "no SARIF file", os.IsNotExist(err), true)
}
