//go:build unix

package checkout

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestFilesStayInsideTheRoot(t *testing.T) {
	outside := t.TempDir()
	inside := filepath.Join(outside, "repository")
	if err := os.CopyFS(outside, fstest.MapFS{"private": {}, "repository/a/b/orders.json": {Data: []byte("{}")}}); err != nil {
		t.Fatal(err)
	}
	root, err := os.OpenRoot(inside)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	files := Files(root)
	if err := errors.Join(fstest.TestFS(files, "a/b/orders.json"), root.Symlink("a/b", "in"), root.Symlink("..", "up"), root.Symlink(outside, "out")); err != nil {
		t.Fatal(err)
	}
	for name, readable := range map[string]bool{"in/orders.json": true, "up/private": false, "out/private": false, "../private": false} {
		if _, err := fs.ReadFile(files, name); (err == nil) != readable {
			t.Errorf("reading %s: %v", name, err)
		}
	}
}
