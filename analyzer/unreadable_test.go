package analyzer_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/connectlint/connectlint/analyzer"
)

// failing does something else in place of opening the files whose names start with "bad".
type failing struct {
	fs.FS
	fail func() error
}

func (f failing) Open(name string) (fs.File, error) {
	if strings.HasPrefix(name, "bad") {
		return nil, f.fail()
	}
	return f.FS.Open(name)
}

func TestFileThatCannotBeReadIsListed(t *testing.T) {
	sink := &fstest.MapFile{Data: []byte("connector.class=FileStreamSink\ntopics=a\n")}
	for reason, fail := range map[string]func() error{
		"permission denied":    func() error { return fs.ErrPermission },
		"a bug in connectlint": func() error { panic("while reading") },
	} {
		result, err := analyzer.Analyze(failing{fstest.MapFS{"bad.properties": sink, "good.properties": sink}, fail}, analyzer.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if len(result.Connectors) != 1 || len(result.Skipped) != 1 || result.Skipped[0].File != "bad.properties" || !strings.Contains(result.Skipped[0].Reason, reason) {
			t.Errorf("%s: got %d connectors, and %v", reason, len(result.Connectors), result.Skipped)
		}
	}
}
