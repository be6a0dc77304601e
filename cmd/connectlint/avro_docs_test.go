package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// TestAvroDocs runs each command in the page's consoles, and looks for the lines shown under it.
func TestAvroDocs(t *testing.T) {
	page, err := os.ReadFile("../../docs/avro.md")
	if err != nil {
		t.Fatal(err)
	}
	sessions := strings.Split(string(page), "\n$ ")[1:]
	if len(sessions) == 0 {
		t.Fatal("the page has no commands")
	}
	for _, session := range sessions {
		session, _, _ = strings.Cut(session, "\n```")
		lines := strings.Split(session, "\n")
		words := strings.Fields(lines[0])
		command := exec.Command(words[0], words[1:]...)
		command.Dir = "../../testdata/avro"
		output, err := command.CombinedOutput()
		if (err != nil) != strings.Contains(session, " failed") {
			t.Errorf("%s ended with %v", lines[0], err)
		}
		for _, line := range lines[1:] {
			if line != "..." && !strings.Contains(string(output), line+"\n") {
				t.Errorf("%s does not print %q:\n%s", lines[0], line, output)
			}
		}
	}
}
