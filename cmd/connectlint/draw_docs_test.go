package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestPagesShowTheExampleAsItIsDrawn(t *testing.T) {
	for page, arguments := range map[string]string{
		"README.md":      "draw --format mermaid testdata/example/connectors/customers-archive.yaml",
		"docs/output.md": "draw --overview testdata/example",
	} {
		text, err := os.ReadFile("../../" + page)
		if err != nil {
			t.Fatal(err)
		}
		command := exec.Command("connectlint", strings.Fields(arguments)...)
		command.Dir = "../.."
		drawn, err := command.Output()
		if err != nil {
			t.Fatalf("connectlint %s: %v", arguments, err)
		}
		if len(drawn) == 0 || !strings.Contains(string(text), string(drawn)) {
			t.Errorf("%s should show the output of connectlint %s:\n%s", page, arguments, drawn)
		}
	}
}
