package change_test

import (
	"cmp"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/change"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/settings"
)

var update = flag.Bool("update", false, "rewrite the reviews in testdata")

type tree map[string]string

func (files tree) fs() fstest.MapFS {
	result := fstest.MapFS{}
	for name, text := range files {
		if text != "" {
			result[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	return result
}

type failer interface{ Fatal(...any) }

// review analyses the head against the base, which may be nil.
func review(t failer, base, head fs.FS) *report.Report {
	loaded, err := settings.Load(head, "")
	if err != nil {
		t.Fatal(err)
	}
	options := analyzer.Options{Settings: loaded}
	if base != nil {
		options.Base = &analyzer.Base{Files: base}
	}
	result, err := analyzer.Analyze(head, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// TestReviews runs each section whose name has a space as a change to the archive's other files.
// "@ FILE" picks a file, and "@ -FILE" deletes one. A line that starts with "-" is only in the
// base, one with "+" only in the head, and one with a space in both. The review follows "=".
func TestReviews(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		saved, shared := txtar.Format(archive), tree{}
		for i, section := range archive.Files {
			if !strings.Contains(section.Name, " ") {
				shared[section.Name] = string(section.Data)
				continue
			}
			edits, _, _ := strings.Cut(string(section.Data), "\n=\n")
			base, head := apply(shared, strings.TrimSuffix(edits, "\n"))
			archive.Files[i].Data = []byte(strings.TrimSuffix(edits, "\n") + "\n=\n" + render(review(t, base.fs(), head.fs())))
		}
		if got := txtar.Format(archive); *update {
			err = os.WriteFile(path, got, 0o644)
		} else if changes := diff.Diff(path, saved, "now", got); changes != nil {
			err = fmt.Errorf("run go test ./analyzer/change -update, and read the change:\n%s", changes)
		}
		if err != nil {
			t.Error(err)
		}
	}
}

func apply(shared tree, edits string) (base, head tree) {
	base, head = maps.Clone(shared), maps.Clone(shared)
	var file string
	for line := range strings.SplitSeq(edits, "\n") {
		switch text := line[1:] + "\n"; {
		case strings.HasPrefix(line, "@ -"):
			delete(head, line[3:])
		case line[0] == '@':
			file = line[2:]
		case line[0] == '-' && strings.Contains("\n"+shared[file], "\n"+text):
			head[file] = strings.Replace("\n"+head[file], "\n"+text, "\n", 1)[1:]
		case line[0] == '-':
			base[file] += text
		case line[0] == '+':
			head[file] += text
		default:
			base[file], head[file] = base[file]+text, head[file]+text
		}
	}
	return base, head
}

func render(result *report.Report) string {
	var text strings.Builder
	for _, c := range slices.Concat(result.Connectors, result.Removed) {
		if c.Review != nil {
			renderReview(&text, c)
		}
	}
	for _, f := range result.New() {
		if f.Severity > report.Note {
			fmt.Fprintf(&text, "%s:%d %s: %s: %s [%s]%s\n", f.File, f.Line, f.Key, f.Severity, f.Message, f.Rule, map[bool]string{true: " covers a change"}[f.CoversChange])
		}
	}
	return text.String()
}

func renderReview(text *strings.Builder, c report.Connector) {
	fmt.Fprintf(text, "%s: %s\n", c.Name, c.Review.Effect)
	if c.Review.Cause != "" {
		fmt.Fprintf(text, "  cause: %s\n", c.Review.Cause)
	}
	shown := func(value *string) string { return *cmp.Or(value, new("unset")) }
	for _, s := range c.Review.Settings {
		fmt.Fprintln(text, strings.TrimRight(fmt.Sprintf("  %s: %s → %s  %s", s.Key, shown(s.Before), shown(s.After), s.Origin), " "))
	}
	if c.Change == report.Modified {
		var edits []string
		for _, stage := range slices.Concat(c.Stages, slices.DeleteFunc(c.Review.Former.Stages, func(s report.Stage) bool { return s.Edit != report.StageRemoved })) {
			if stage.Edit != "" {
				edits = append(edits, stage.Name+" "+string(stage.Edit))
			}
		}
		fmt.Fprintf(text, "  stages: [%s]\n", strings.Join(edits, ", "))
	}
	for _, record := range c.Review.Records {
		for _, d := range record.Differences {
			fmt.Fprintf(text, "  %s: %s: %s → %s\n", record.Title, d.Aspect, cmp.Or(d.Before, "none"), cmp.Or(d.After, "none"))
		}
	}
	for _, other := range c.Review.Reaches {
		fmt.Fprintf(text, "  reaches %s through %s\n", other.Name, other.Topic)
	}
}

func TestExamples(t *testing.T) {
	filesOf := func(example []report.ExampleFile) fstest.MapFS {
		files := tree{}
		for _, file := range example {
			files[file.Name] = file.Text
		}
		return files.fs()
	}
	for _, rule := range change.Rules {
		t.Run(rule.ID, func(t *testing.T) {
			if _, err := os.Stat(strings.ReplaceAll(rule.ID, "-", "_") + ".go"); err != nil {
				t.Error("it has no file of its name")
			}
			before, after := filesOf(rule.Before), filesOf(rule.After)
			for _, alone := range []fstest.MapFS{before, after} {
				if result := review(t, nil, alone); result.Fails(report.Warning) {
					t.Errorf("one side alone gives:\n%s", render(result))
				}
			}
			result := review(t, before, after)
			serious := slices.DeleteFunc(result.New(), func(f report.Finding) bool { return f.Severity == report.Note })
			if len(serious) != 1 || serious[0].Rule != rule.ID || !serious[0].AboutChange {
				t.Errorf("the change gives:\n%s", render(result))
			}
		})
	}
}
