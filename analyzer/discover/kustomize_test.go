package discover_test

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/connectlint/connectlint/analyzer/report"
)

func TestOverlays(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/overlays.txtar")
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string]fstest.MapFS{}
	for _, file := range archive.Files {
		name, inside, _ := strings.Cut(file.Name, "/")
		if cases[name] == nil {
			cases[name] = fstest.MapFS{}
		}
		cases[name][inside] = &fstest.MapFile{Data: file.Data}
	}
	for name, files := range cases {
		want, err := fs.ReadFile(files, "want")
		if err != nil {
			continue
		}
		for base, file := range cases["base"] {
			files["base/"+base] = file
		}
		if got := outcomeOf(analyse(t, files)); !slices.Equal(got, slices.Collect(strings.Lines(string(want)))) {
			t.Errorf("%s: got\n%swant\n%s", name, strings.Join(got, ""), want)
		}
	}
}

func outcomeOf(result *report.Report) (lines []string) {
	for _, connector := range result.Connectors {
		lines = append(lines, fmt.Sprintf("%s in %s\n", connector.Name, connector.Environment))
	}
	for _, finding := range result.Findings {
		if finding.Severity != report.Note || finding.Rule == "too-many-tasks" {
			lines = append(lines, fmt.Sprintf("%s %s %s:%d\n", finding.Severity, finding.Rule, finding.File, finding.Line))
		}
	}
	for _, skipped := range result.Skipped {
		lines = append(lines, fmt.Sprintf("skipped %s\n", skipped.File))
	}
	return lines
}
