package fix_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/fix"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/rules"
	"github.com/connectlint/connectlint/analyzer/settings"
)

var update = flag.Bool("update", false, "rewrite the last section of each archive in testdata")

// TestCases compares each archive's findings, and the lines that their fixes change, with its last section.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			files, want := fstest.MapFS{}, &archive.Files[len(archive.Files)-1]
			for _, file := range archive.Files[:len(archive.Files)-1] {
				files[file.Name] = &fstest.MapFile{Data: file.Data}
			}
			var got []byte
			for _, finding := range analyze(t, files) {
				got = fmt.Appendf(got, "%s:%d: %s: %s", finding.File, finding.Line, finding.Rule, describe(finding.Fix, files[finding.File].Data))
			}
			if *update {
				want.Data = got
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if changes := diff.Diff("want", want.Data, "got", got); changes != nil {
				t.Errorf("%s", changes)
			}
		})
	}
}

func analyze(t *testing.T, files fstest.MapFS) []report.Finding {
	loaded, err := settings.Load(files, "")
	if err != nil {
		t.Fatal(err)
	}
	result, err := analyzer.Analyze(files, analyzer.Options{Settings: loaded})
	if err != nil {
		t.Fatal(err)
	}
	return result.Findings
}

func describe(made *report.Fix, data []byte) string {
	if made == nil {
		return "no fix\n"
	}
	text := made.Title + "\n"
	if made.Suggestion == nil {
		text = made.Title + " (no suggestion)\n"
	}
	edited, _ := fix.Apply(data, made)
	_, hunks, _ := strings.Cut(string(diff.Diff("", data, "", edited)), "@@\n")
	for line := range strings.Lines(hunks) {
		if line[0] == '+' || line[0] == '-' {
			text += "    " + line
		}
	}
	return text
}

func TestARuleThatSaysItFixesDoesSoInItsExample(t *testing.T) {
	// Their examples show a mistake that needs a decision.
	undecided := map[string]bool{"duplicate-key": true, "invalid-value": true, "predicate-undefined": true}
	for _, rule := range rules.All {
		files, fixed := fstest.MapFS{}, false
		for _, file := range rule.Bad {
			files[file.Name] = &fstest.MapFile{Data: []byte(file.Text)}
		}
		for _, finding := range analyze(t, files) {
			fixed = fixed || finding.Rule == rule.ID && finding.Fix != nil
		}
		if want := rule.Fixes != "" && !undecided[rule.ID]; fixed != want {
			t.Errorf("%s: the example has a fix: %t, want %t", rule.ID, fixed, want)
		}
	}
}
