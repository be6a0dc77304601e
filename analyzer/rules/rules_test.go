package rules_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/discover"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/rules"
	"github.com/connectlint/connectlint/analyzer/settings"
	"github.com/connectlint/connectlint/reporter"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md and the findings in testdata")

func filesOf(example []report.ExampleFile) fstest.MapFS {
	files := fstest.MapFS{}
	for _, file := range example {
		files[file.Name] = &fstest.MapFile{Data: []byte(file.Text)}
	}
	return files
}

func analyze(t *testing.T, files fstest.MapFS) *report.Report {
	t.Helper()
	loaded, err := settings.Load(files, "")
	if err != nil {
		t.Fatal(err)
	}
	result, err := analyzer.Analyze(files, analyzer.Options{Settings: loaded})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func lines(findings []report.Finding) string {
	var text strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&text, "%s:%d: %s: %s [%s]\n", f.File, f.Line, f.Severity, f.Message, f.Rule)
	}
	return text.String()
}

func TestRegistry(t *testing.T) {
	readable := regexp.MustCompile(`^[a-z]+(-[a-z]+)*$`)
	for _, rule := range rules.All {
		if !readable.MatchString(rule.ID) || rules.Find(rule.ID) != rule {
			t.Errorf("the id %q is malformed or taken", rule.ID)
		}
		if _, err := os.Stat(strings.ReplaceAll(rule.ID, "-", "_") + ".go"); err != nil {
			t.Errorf("%s has no file of its name", rule.ID)
		}
		if rule.Severity == 0 || !strings.HasSuffix(rule.Summary, ".") || !strings.HasSuffix(rule.Explanation, ".") {
			t.Errorf("%s lacks a severity, a summary or an explanation", rule.ID)
		}
	}
}

func TestExamples(t *testing.T) {
	for _, rule := range rules.All {
		t.Run(rule.ID, func(t *testing.T) {
			bad := analyze(t, filesOf(rule.Bad)).Findings
			own := slices.ContainsFunc(bad, func(f report.Finding) bool { return f.Rule == rule.ID })
			other := slices.ContainsFunc(bad, func(f report.Finding) bool { return f.Rule != rule.ID && f.Severity > report.Note })
			if !own || other {
				t.Errorf("the bad example gives:\n%s", lines(bad))
			}
			if good := analyze(t, filesOf(rule.Good)); len(good.Findings) > 0 || len(good.Connectors) == 0 {
				t.Errorf("the good example gives %d connectors and:\n%s", len(good.Connectors), lines(good.Findings))
			}
		})
	}
}

// TestCases compares the findings for each archive's files with its last section. Every other
// file must hold a connector, so that silence means something.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			want := &archive.Files[len(archive.Files)-1]
			files := fstest.MapFS{}
			for _, file := range archive.Files[:len(archive.Files)-1] {
				files[file.Name] = &fstest.MapFile{Data: file.Data}
			}
			result := analyze(t, files)
			checkAllRead(t, files, result)
			want.Data = []byte(lines(result.Findings))
			compare(t, path, txtar.Format(archive))
		})
	}
}

func checkAllRead(t *testing.T, files fstest.MapFS, result *report.Report) {
	t.Helper()
	for name := range files {
		if name != settings.DefaultFile && !slices.ContainsFunc(result.Connectors, func(c report.Connector) bool { return c.File == name }) {
			t.Errorf("no connector was found in %s", name)
		}
	}
	for _, finding := range result.Findings {
		if finding.Severity > rules.Find(finding.Rule).Severity {
			t.Errorf("%s gave a finding above its own severity", finding.Rule)
		}
	}
}

func TestReferenceIsCurrent(t *testing.T) {
	compare(t, "../../docs/rules.md", []byte(reporter.RuleReference(analyzer.Rules())))
}

func compare(t *testing.T, path string, got []byte) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, got, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if changes := diff.Diff(path, want, "now", got); changes != nil {
		t.Errorf("run go test ./analyzer/rules -update, and read the change:\n%s", changes)
	}
}

func TestUTF16IsOneFinding(t *testing.T) {
	data := []byte{0xff, 0xfe}
	for _, r := range "name=audit\nconnector.class=FileStreamSink\ntopics=audit\nfile=/café\n" {
		data = append(data, byte(r), 0)
	}
	findings := analyze(t, fstest.MapFS{"sink.properties": {Data: data}}).Findings
	if len(findings) != 1 || findings[0].Rule != "byte-order-mark" || findings[0].Severity != report.Error {
		t.Errorf("got:\n%s", lines(findings))
	}
}

func TestRenamingAnAliasKeepsFindingsOld(t *testing.T) {
	const text = "name=audit\nconnector.class=FileStreamSink\ntopics=audit\ntransforms=@route\n" +
		"transforms.@route.type=RegexRouter\ntransforms.@route.regx=a\ntransforms.@route.predicate=@gone\n" +
		"transforms.@mask.type=org.apache.kafka.connect.transforms.MaskField$Value\n"
	version := func(alias string) fstest.MapFS {
		return fstest.MapFS{"sink.properties": {Data: []byte(strings.ReplaceAll(text, "@", alias))}}
	}
	result, err := analyzer.Analyze(version("new"), analyzer.Options{Base: &analyzer.Base{Files: version("old")}})
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Findings) != 4 || slices.ContainsFunc(result.Findings, func(f report.Finding) bool { return !f.Old }) {
		t.Errorf("want four old findings, got %+v", result.Findings)
	}
}

func BenchmarkCleanConnector(b *testing.B) {
	archive, err := txtar.ParseFile("testdata/silent.txtar")
	if err != nil {
		b.Fatal(err)
	}
	file := archive.Files[0]
	route := flow.Follow(discover.Read(fstest.MapFS{file.Name: {Data: file.Data}}, []string{file.Name}, nil))[0]
	b.ReportAllocs()
	for b.Loop() {
		if findings := rules.CheckConnector(route); len(findings) > 0 {
			b.Fatal(findings[0].Message)
		}
	}
}
