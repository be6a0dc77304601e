package analyzer_test

import (
	"go/build"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/connectlint/connectlint/"

func importsOf(t *testing.T, folder string) []string {
	t.Helper()
	found, err := build.ImportDir(folder, 0)
	if err != nil {
		t.Fatal(err)
	}
	return found.Imports
}

// TestImportOrder holds the packages to the table in the architecture page.
func TestImportOrder(t *testing.T) {
	page, err := os.ReadFile("../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	var order []string
	for _, row := range regexp.MustCompile("(?m)^\\| `analyzer/(\\w+)`").FindAllStringSubmatch(string(page), -1) {
		order = append(order, row[1])
	}
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if entry.IsDir() && entry.Name() != "testdata" && !slices.Contains(order, entry.Name()) {
			t.Errorf("the page does not list analyzer/%s", entry.Name())
		}
	}
	outside := []string{"os", "os/exec", "net", "net/http", "log", "syscall", "text/template"}
	for position, name := range append(order, ".") {
		for _, imported := range importsOf(t, name) {
			own, isOurs := strings.CutPrefix(imported, module)
			if isOurs && !slices.Contains(order[:position], strings.TrimPrefix(own, "analyzer/")) || slices.Contains(outside, imported) {
				t.Errorf("analyzer/%s imports %s", name, imported)
			}
		}
	}
}

func TestReporterKnowsOnlyTheReport(t *testing.T) {
	for _, imported := range slices.Concat(importsOf(t, "../reporter"), importsOf(t, "../reporter/github")) {
		if own, isOurs := strings.CutPrefix(imported, module); isOurs && own != "analyzer/report" && own != "reporter" {
			t.Errorf("a reporter imports %s", imported)
		}
	}
}
