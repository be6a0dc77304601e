package discover_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/connectlint/connectlint/analyzer/report"
)

func TestTraits(t *testing.T) {
	for _, name := range []string{"traits", "terraform", "scripts"} {
		t.Run(name, func(t *testing.T) { checkTraits(t, "testdata/"+name+".txtar") })
	}
}

func checkTraits(t *testing.T, name string) {
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		want, text, _ := strings.Cut(string(file.Data), "\n")
		result := analyse(t, fstest.MapFS{file.Name: {Data: []byte(text)}})
		got := []string{"want:"}
		for _, connector := range result.Connectors {
			got = append(got, connector.Name)
		}
		for _, finding := range result.Findings {
			if finding.Severity != report.Note {
				got = append(got, fmt.Sprintf("%s:%d", finding.Rule, finding.Line))
			}
		}
		if len(result.Skipped) > 0 {
			got = append(got, "skipped")
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s: got %v, %s", file.Name, got[1:], want)
		}
	}
}
