package discover_test

import (
	"io/fs"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/report"
)

func TestPatchesOfFluxAndArgoMayAddKeys(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/gitops.txtar")
	if err != nil {
		t.Fatal(err)
	}
	both, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	for _, tool := range []string{"flux", "argo"} {
		files, _ := fs.Sub(both, tool)
		result, err := analyzer.Analyze(files, analyzer.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if len(result.Connectors) != 2 || result.CountNew(report.Error) != 1 || result.Findings[len(result.Findings)-1].File != "other/bare.yaml" {
			t.Errorf("%s: got %q", tool, outcomeOf(result))
		}
	}
}
