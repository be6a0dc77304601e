package fix_test

import (
	"bytes"
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/diff"
	"pgregory.net/rapid"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/fix"
	"github.com/connectlint/connectlint/analyzer/report"
)

// TestMain keeps the properties quick. -rapid.checks=1000 asks for more.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.checks", "15")
	m.Run()
}

const transforms = "org.apache.kafka.connect.transforms."

// correct has no finding.
var correct = []entry{
	{"name", "audit"},
	{"connector.class", "org.apache.kafka.connect.file.FileStreamSinkConnector"},
	{"errors.log.enable", "true"},
	{"config.action.reload", "restart"},
	{"consumer.override.max.poll.records", "100"},
	{"key.converter", "org.apache.kafka.connect.converters.ByteArrayConverter"},
	{"value.converter", "io.confluent.connect.avro.AvroConverter"},
	{"value.converter.basic.auth.credentials.source", "USER_INFO"},
	{"value.converter.schema.registry.url", "https://registry.example.com"},
	{"value.converter.basic.auth.user.info", "${env:LOGIN}"},
	{"predicates", "tombstone"},
	{"predicates.tombstone.type", transforms + "predicates.RecordIsTombstone"},
	{"transforms", "drop,rename,route,daily,flat"},
	{"transforms.drop.type", transforms + "Filter"},
	{"transforms.drop.predicate", "tombstone"},
	{"transforms.rename.type", transforms + "ReplaceField$Value"},
	{"transforms.rename.renames", "id:key,mail:email"},
	{"transforms.rename.exclude", "ssn"},
	{"transforms.route.type", transforms + "RegexRouter"},
	{"transforms.route.regex", `a(\w+)\d*`},
	{"transforms.route.replacement", "$1"},
	{"transforms.daily.type", transforms + "TimestampRouter"},
	{"transforms.daily.timestamp.format", "yyyy-MM-dd"},
	{"transforms.flat.type", transforms + "Flatten$Value"},
	{"topics", "audit"},
}

// slips are the ways to get a correct entry wrong: what is written in its place.
var slips = map[string][][]entry{
	"errors.log.enable":                             {{{"errors.log.enabled", "true"}}, {{"errors_log_enable", "true"}}},
	"config.action.reload":                          {{{"config.action.reload", "RESTART"}}},
	"consumer.override.max.poll.records":            {{{"consumer.max.poll.records", "100"}}},
	"key.converter":                                 {{{"key.converter", "org.apache.kafka.connect.storage.ByteArrayConverter"}}},
	"value.converter.basic.auth.credentials.source": {{}},
	"transforms.drop.predicate":                     {{{"transforms.drop.predicate", "tombstone "}}, {{"transforms.drop.predicate", "tombstne"}}},
	"transforms.rename.renames":                     {{{"transforms.rename.renames", "id: key,mail :email"}}},
	"transforms.rename.exclude":                     {{{"transforms.rename.blacklist", "ssn"}}, {{"transform.rename.exclude", "ssn"}}},
	"transforms.daily.timestamp.format":             {{{"transforms.daily.timestamp.format", "YYYY-MM-dd"}}},
	"topics":                                        {{{"topics", "audit"}, {"topics", "audit"}}},
}

// drawFiles writes one connector twice in the same way: with mistakes, and without.
func drawFiles(t *rapid.T, format format) (wrong, right []byte) {
	var mistaken []entry
	for _, e := range correct {
		written := []entry{e}
		if ways := slips[e.key]; ways != nil && rapid.IntRange(0, 3).Draw(t, e.key) == 1 {
			written = rapid.SampledFrom(ways).Draw(t, "slip")
		}
		mistaken = append(mistaken, written...)
	}
	style, saving := drawStyle(t), drawSaving(t)
	careless := style
	careless.single, careless.comma = rapid.Bool().Draw(t, "single"), rapid.Bool().Draw(t, "comma")
	wrong = saving.bytes(format.write(careless, mistaken))
	if format.file == "sink.properties" && saving.mark != document.MarkUTF8 {
		saving.mark = ""
	}
	return wrong, saving.bytes(format.write(style, correct))
}

func findingsOf(t rapid.TB, name string, data []byte) []report.Finding {
	result, err := analyzer.Analyze(fstest.MapFS{name: {Data: data}}, analyzer.Options{})
	if err != nil || len(result.Connectors) != 1 {
		t.Fatalf("%v: no one connector in:\n%s", err, data)
	}
	return result.Findings
}

func repair(t rapid.TB, name string, data []byte) ([]byte, *report.Report) {
	repaired, left, err := analyzer.Repair(fstest.MapFS{name: {Data: data}}, analyzer.Options{}, func(string) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	if len(repaired) == 0 {
		return data, left
	}
	return repaired[0].After, left
}

func forEachFormat(t *testing.T, property func(t *rapid.T, name string, wrong, right []byte)) {
	for _, name := range slices.Sorted(maps.Keys(formats)) {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			wrong, right := drawFiles(t, formats[name])
			property(t, formats[name].file, wrong, right)
		}))
	}
}

// The author's own correct file is the judge, so every comment, quote, indent and line ending counts.
func TestFixesChangeNothingElseAndAreIdempotent(t *testing.T) {
	forEachFormat(t, func(t *rapid.T, name string, wrong, right []byte) {
		fixed, left := repair(t, name, wrong)
		if !bytes.Equal(fixed, right) || len(left.Findings) > 0 {
			t.Fatalf("%s\nleft: %q", diff.Diff("want", right, "got", fixed), rulesOf(left.Findings))
		}
		if again, _ := repair(t, name, fixed); !bytes.Equal(again, fixed) {
			t.Fatalf("a second run gives:\n%s", again)
		}
	})
}

func TestAFixRemovesItsFindingAndAddsNone(t *testing.T) {
	forEachFormat(t, func(t *rapid.T, name string, wrong, _ []byte) {
		before := findingsOf(t, name, wrong)
		fixable := slices.DeleteFunc(slices.Clone(before), func(f report.Finding) bool { return f.Fix == nil })
		if len(fixable) == 0 {
			return
		}
		chosen := fixable[rapid.IntRange(0, len(fixable)-1).Draw(t, "finding")]
		edited, _ := fix.Apply(wrong, chosen.Fix)
		for _, finding := range findingsOf(t, name, edited) {
			if finding.ID == chosen.ID || !slices.ContainsFunc(before, func(f report.Finding) bool { return f.ID == finding.ID }) {
				t.Fatalf("%s leaves %s", chosen.Fix.Title, finding.Message)
			}
		}
		if twice, made := fix.Apply(edited, chosen.Fix); made[0] || !bytes.Equal(twice, edited) {
			t.Fatalf("%s can be made twice", chosen.Fix.Title)
		}
		if s := chosen.Fix.Suggestion; s != nil {
			if got := slices.Replace(linesOf(wrong), s.Line-1, s.EndLine, s.Lines...); !slices.Equal(got, linesOf(edited)) || chosen.Line < s.Line || chosen.Line > s.EndLine {
				t.Fatalf("the suggestion %+v is not the fix of line %d", s, chosen.Line)
			}
		}
	})
}

func linesOf(data []byte) []string {
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(document.NewFile("", data).Text, "\r\n", "\n"), "\n"), "\n")
}

func rulesOf(findings []report.Finding) (lines []string) {
	for _, finding := range findings {
		lines = append(lines, finding.Rule+": "+finding.Message)
	}
	return lines
}
