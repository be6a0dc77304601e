package discover_test

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/discover"
	"github.com/connectlint/connectlint/analyzer/report"
)

// Each file or folder in testdata/formats holds the connector "audit-file", with the same three faults.
const (
	formatsFolder = "testdata/formats"
	password      = "Zr8wNc3Hy6Kd"
)

// faults has the end of the key that each rule must point at.
var faults = map[string]string{"invalid-value": "errors.retry.timeout", "invalid-regex": "transforms.route.regex", "literal-secret": "ssl.key.password"}

func formats(t testing.TB) map[string]fstest.MapFS {
	all, folder := map[string]fstest.MapFS{}, os.DirFS(formatsFolder)
	for _, name := range discover.List(folder, []string{"."}).Files {
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			t.Fatal(err)
		}
		format, _, _ := strings.Cut(name, "/")
		if all[format] == nil {
			all[format] = fstest.MapFS{}
		}
		all[format][name] = &fstest.MapFile{Data: data}
	}
	return all
}

func analyse(t testing.TB, files fstest.MapFS) *report.Report {
	result, err := analyzer.Analyze(files, analyzer.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestEveryFormatGivesTheSameFindings(t *testing.T) {
	for format, files := range formats(t) {
		t.Run(format, func(t *testing.T) {
			result := analyse(t, files)
			if len(result.Connectors) != 1 || len(result.Findings) != len(faults) || len(result.Skipped) > 0 {
				t.Fatalf("got %d connectors, %+v and %+v", len(result.Connectors), result.Findings, result.Skipped)
			}
			for _, finding := range result.Findings {
				line := strings.Split(string(files[finding.File].Data), "\n")[finding.Line-1]
				rest := strings.TrimLeft(string([]rune(line)[finding.Column-1:]), `\"'`)
				if key := faults[finding.Rule]; key == "" || !strings.HasSuffix(finding.Key, key) || !strings.HasPrefix(rest, finding.Key) {
					t.Errorf("%s about %s stands on %q", finding.Rule, finding.Key, rest)
				}
				if finding.Rule != "literal-secret" && finding.Severity != report.Error {
					t.Errorf("%s is a %v", finding.Rule, finding.Severity)
				}
			}
			if strings.Contains(fmt.Sprintf("%+v", *result), password) {
				t.Error("the report holds the password")
			}
		})
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	savings := map[string]func(name, text string) (string, string){
		"CRLF":   func(name, text string) (string, string) { return name, strings.ReplaceAll(text, "\n", "\r\n") },
		"mark":   func(name, text string) (string, string) { return name, "\ufeff" + text },
		"UTF-16": func(name, text string) (string, string) { text, _ = utf16.String(text); return name, text },
		"upper":  func(name, text string) (string, string) { return strings.ToUpper(name), text },
	}
	for format, files := range formats(t) {
		if files[format] == nil {
			continue
		}
		want := placesOf(analyse(t, files))
		for saving, save := range savings {
			name, text := save(format, string(files[format].Data))
			if got := placesOf(analyse(t, fstest.MapFS{name: {Data: []byte(text)}})); !slices.Equal(got, want) {
				t.Errorf("%s, %s: got %v, want %v", format, saving, got, want)
			}
		}
	}
}

func placesOf(result *report.Report) (places []string) {
	for _, finding := range result.Findings {
		if finding.Rule != "byte-order-mark" {
			places = append(places, fmt.Sprintf("%d:%d %s", finding.Line, finding.Column, finding.Rule))
		}
	}
	return places
}

// BenchmarkFormats checks 1,000 connectors in each format. None should take over three times as long as rest.json.
func BenchmarkFormats(b *testing.B) {
	const count = 1000
	for format, files := range formats(b) {
		b.Run(format, func(b *testing.B) {
			copies := map[string][]byte{}
			for i := range count {
				for name, file := range files {
					copies[path.Join(fmt.Sprint("team", i), name)] = []byte(strings.ReplaceAll(string(file.Data), "audit-file", fmt.Sprint("audit-", i)))
				}
			}
			tree := discover.Overlay(nil, copies)
			for b.Loop() {
				if result, err := analyzer.Analyze(tree, analyzer.Options{}); err != nil || len(result.Connectors) != count {
					b.Fatalf("not every connector was read: %v", err)
				}
			}
		})
	}
}

func TestBrokenFileAroundAConnectorIsListed(t *testing.T) {
	collection := formats(t)["postman.json"]["postman.json"].Data
	if result := analyse(t, fstest.MapFS{"postman.json": {Data: append(collection, ']')}}); len(result.Skipped) != 1 {
		t.Errorf("got %q", outcomeOf(result))
	}
}
