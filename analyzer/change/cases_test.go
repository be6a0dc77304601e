package change_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/report"
)

// label says on which lines a case's finding may sit. The labels are model-made.
type label struct {
	Why, File, Effect string
	Keys              []string
	Also              map[string][]string
}

func forEachCase(t *testing.T, set string, test func(t *testing.T, want label, side func(string) fs.FS)) {
	paths, _ := filepath.Glob(filepath.Join("testdata", set, "*", "case.json"))
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		folder := filepath.Dir(path)
		t.Run(filepath.Base(folder), func(t *testing.T) {
			var want label
			data, _ := os.ReadFile(path)
			if err := json.Unmarshal(data, &want); err != nil {
				t.Fatal(err)
			}
			test(t, want, func(name string) fs.FS { return os.DirFS(filepath.Join(folder, name)) })
		})
	}
}

func (want label) check(t *testing.T, files fs.FS, result *report.Report) {
	onItsLine := func(f report.Finding) bool {
		keys := want.Also[f.File]
		if f.File == want.File {
			keys = slices.Concat(keys, want.Keys)
		}
		text, _ := fs.ReadFile(files, f.File)
		line := strings.Split(string(text), "\n")[f.Line-1]
		return f.Severity > report.Note && slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(line, key) })
	}
	if want.Effect == "none" && result.Fails(report.Warning) || want.Effect != "none" && !slices.ContainsFunc(result.New(), onItsLine) {
		t.Errorf("%s\ngot:\n%s", want.Why, render(result))
	}
}

func TestLabelledChanges(t *testing.T) {
	forEachCase(t, "changes", func(t *testing.T, want label, side func(string) fs.FS) {
		want.check(t, side("after"), review(t, side("before"), side("after")))
	})
}

// A change that brings a labelled mistake is caught on its line, and the correct files alone are clean.
func TestLabelledMistakes(t *testing.T) {
	forEachCase(t, "cases", func(t *testing.T, want label, side func(string) fs.FS) {
		want.check(t, side("bad"), review(t, side("good"), side("bad")))
		if result := review(t, nil, side("good")); result.Fails(report.Warning) {
			t.Errorf("the correction gives:\n%s", render(result))
		}
	})
}
