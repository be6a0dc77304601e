package main

import (
	"errors"
	"io/fs"
	"os"
	"testing"

	"github.com/connectlint/connectlint/analyzer"
)

func TestAFileThatChangedMeanwhileIsKept(t *testing.T) {
	root, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	if err := root.WriteFile("sink.json", []byte("saved later"), 0o644); err != nil {
		t.Fatal(err)
	}
	err = replaceFile(root, &analyzer.Repaired{Name: "sink.json", Before: []byte("checked"), After: []byte("fixed")})
	data, _ := root.ReadFile("sink.json")
	entries, _ := fs.ReadDir(root.FS(), ".")
	if !errors.Is(err, errChanged) || string(data) != "saved later" || len(entries) != 1 {
		t.Errorf("got %v, the text %q and %d files", err, data, len(entries))
	}
}
