//go:build jvm

package catalog

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"testing"
)

func TestGeneratedDataIsCurrent(t *testing.T) {
	const project = "../../testdata/jvm"
	dir := t.TempDir()
	if output, err := exec.Command(project+"/run", "connectlint.catalog.Generate", project, dir).CombinedOutput(); err != nil {
		t.Fatalf("generating: %v\n%s", err, output)
	}
	generated := os.DirFS(dir)
	paths, err := fs.Glob(generated, "*/*.json")
	if err != nil || len(paths) == 0 {
		t.Fatalf("generated %d files: %v", len(paths), err)
	}
	for _, path := range paths {
		want, err := fs.ReadFile(generated, path)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := data.ReadFile("data/" + path); !bytes.Equal(got, want) {
			t.Errorf("data/%s is out of date; run go generate ./analyzer/catalog", path)
		}
	}
}
