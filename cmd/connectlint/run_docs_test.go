package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// TestDryRunManual runs each command of the manual. A line of "..." stands for any output.
func TestDryRunManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/dry-run.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```console\n\\$ connectlint ([^\n]*)\n(.*?)```").FindAllStringSubmatch(string(manual), -1)
	if len(examples) == 0 {
		t.Fatal("the manual has no example")
	}
	for _, example := range examples {
		command := exec.Command("connectlint", strings.Fields(example[1])...)
		command.Dir = "../.."
		got, err := command.Output()
		if failed := err != nil; failed != strings.Contains(example[2], "would stop") {
			t.Errorf("connectlint %s: exit: %v", example[1], err)
		}
		want := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(example[2]), "\\.\\.\\.\n", ".*") + "$"
		if !regexp.MustCompile(want).Match(got) {
			t.Errorf("connectlint %s printed:\n%s\nthe manual says:\n%s", example[1], got, example[2])
		}
	}
}
