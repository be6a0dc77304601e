package rules_test

import (
	"slices"
	"testing"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/rules"
)

func TestFindingOnAPairIsNewWhicheverIsAdded(t *testing.T) {
	for _, id := range []string{"connectors-clash", "dlq-loop", "mirror-policies-differ"} {
		pair := rules.Find(id).Bad
		for _, base := range [][]report.ExampleFile{pair[:1], pair[1:], pair} {
			result, err := analyzer.Analyze(filesOf(pair), analyzer.Options{Base: &analyzer.Base{Files: filesOf(base)}})
			if err != nil {
				t.Fatal(err)
			}
			at := slices.IndexFunc(result.Findings, func(f report.Finding) bool { return f.Rule == id })
			if at < 0 || result.Findings[at].Old != (len(base) == 2) || len(result.Findings[at].Related) != 1 {
				t.Errorf("%s, on a base of %d from %s: got %+v", id, len(base), base[0].Name, result.Findings)
			}
		}
	}
}
