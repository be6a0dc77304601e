package bridge

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/cmd/playground/examples"
	"github.com/connectlint/connectlint/reporter"
)

func try[Value any](t testing.TB, r request, files Files) (Value, string) {
	t.Helper()
	encoded, _ := json.Marshal(r)
	var answer struct {
		Value Value
		Error string
	}
	if err := json.Unmarshal(Answer(encoded, files), &answer); err != nil {
		t.Fatal(err)
	}
	return answer.Value, answer.Error
}

func ask[Value any](t testing.TB, r request, files Files) Value {
	t.Helper()
	value, failure := try[Value](t, r, files)
	if failure != "" {
		t.Fatal(failure)
	}
	return value
}

func exampleFiles(folder string) Files {
	all, files := examples.All(), Files{}
	for name, text := range all[slices.IndexFunc(all, func(e examples.Example) bool { return e.Folder == folder })].Files {
		files[name] = []byte(text)
	}
	return files
}

func rulesFound(t *testing.T, files Files) string {
	return strings.Join(each(ask[analysis](t, request{Op: "check"}, files).Findings, func(f finding) string { return f.Rule }), " ")
}

func equal[Value comparable](t *testing.T, got, want Value) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEachExampleShowsItsFault(t *testing.T) {
	want := map[string]string{
		"mask-before-unwrap":     "mask-misses-field",
		"run-order":              "field-not-found",
		"source-and-sink":        "pattern-never-matches",
		"unattached-predicate":   "predicate-unused",
		"dead-letter-queue":      "sample-fails dlq-without-tolerance",
		"tasks-max":              "too-many-tasks",
		"json-reads-avro":        "converter-mismatch",
		"malformed-avro-stops":   "sample-fails",
		"malformed-avro-skipped": "errors-vanish",
	}
	all := ask[[]examples.Example](t, request{Op: "examples"}, nil)
	equal(t, len(all), len(want))
	for _, example := range all {
		t.Run(example.Folder, func(t *testing.T) {
			files := exampleFiles(example.Folder)
			equal(t, rulesFound(t, files), want[example.Folder])
			equal(t, ask[analysis](t, request{Op: "check"}, files).Findings[0].File, example.Open)
		})
	}
}

func TestEachNodeLeadsToItsSetting(t *testing.T) {
	files := exampleFiles("run-order")
	nodes := ask[analysis](t, request{Op: "check"}, files).Connectors[0].Nodes
	lines := strings.Split(string(files["payments.properties"]), "\n")
	for i, want := range []string{"topics=", "value.converter=", "transforms.trim.type=", "transforms.rekey.type=", "connector.class=", "name="} {
		if got := lines[nodes[fmt.Sprint("n", i)].Line-1]; !strings.HasPrefix(got, want) {
			t.Errorf("node %d leads to %q, want %s", i, got, want)
		}
	}
}

func TestSettingsAmongTheFilesApply(t *testing.T) {
	files := exampleFiles("tasks-max")
	files["schema.sql"] = []byte("create table invoices (id int primary key, total int);")
	files[".connectlint.yml"] = []byte("ignore:\n  - {rule: too-many-tasks, reason: more tables are coming}\n")
	equal(t, rulesFound(t, files), "")

	files[".connectlint.yml"] = []byte("ignor: []\n")
	if _, failure := try[any](t, request{Op: "check"}, files); !strings.Contains(failure, ".connectlint.yml") {
		t.Errorf("invalid settings gave %q", failure)
	}
}

func TestAFixChangesOnlyItsText(t *testing.T) {
	const text = "name=a\r\nconnector.class=FileStreamSink\r\ntopics=a\r\nerrors.log.enabel=true\r\n"
	files := Files{"a.properties": []byte(text)}
	fix := request{Op: "fix", ID: ask[analysis](t, request{Op: "check"}, files).Findings[0].ID}
	fixed := ask[textFile](t, fix, files)
	equal(t, fixed, textFile{"a.properties", strings.Replace(text, "enabel", "enable", 1)})

	_, failure := try[any](t, fix, Files{fixed.Name: []byte(fixed.Text)})
	equal(t, failure, "the text has changed, and this fix no longer applies")
}

func TestPastedTextIsNamedSoThatItIsRead(t *testing.T) {
	for text, want := range map[string]string{
		`{"connector.class": "FileStreamSink", "topics": "a"}`:                                  "pasted",
		"connector.class=FileStreamSink\ntopics=a\n":                                            "pasted",
		"sinks:\n  a:\n    connector.class: FileStreamSink\n    topics: a\n":                    "pasted.yaml",
		"locals {\n  a = {\n    \"connector.class\" = \"FileStreamSink\"\n  }\n}\n":             "pasted.tf",
		"cat > a.json <<EOF\n{\"connector.class\": \"FileStreamSink\", \"topics\": \"a\"}\nEOF": "pasted.sh",
		"not a config": "pasted",
	} {
		equal(t, ask[string](t, request{Op: "name", File: "pasted.tf"}, Files{"pasted.tf": []byte(text)}), want)
	}
}

func TestUTF16IsDecoded(t *testing.T) {
	equal(t, ask[map[string]string](t, request{Op: "decode"}, Files{"a": []byte("\xff\xfea\x00=\x00\xe9\x00")})["a"], "a=é")
}

func TestBadRequestsAreExplained(t *testing.T) {
	for want, r := range map[string]request{`no operation "dance"`: {Op: "dance"}, `no rule "none"`: {Op: "rule", ID: "none"}, "gone.json": {Op: "run", File: "gone.json"}} {
		if _, failure := try[any](t, r, nil); !strings.Contains(failure, want) {
			t.Errorf("got %q, want %s", failure, want)
		}
	}
	if _, failure := try[any](t, request{Op: "check"}, Files{"../a": {}}); !strings.Contains(failure, "rename the file") {
		t.Errorf("a name outside the tree gave %q", failure)
	}
}

func TestMalformedAvroUnderEachToleranceAndMode(t *testing.T) {
	tally := func(files Files, batch bool) string {
		return ask[run](t, request{Op: "run", File: "employers.json", Batch: batch}, files).View.Tally
	}
	files := exampleFiles("malformed-avro-stops")
	equal(t, tally(files, false), "3 records: 1 delivered, 1 failed, 1 not-reached")
	equal(t, tally(files, true), "3 records: 2 delivered, 1 failed")
	equal(t, tally(exampleFiles("malformed-avro-skipped"), false), "3 records: 2 delivered, 1 skipped")

	files["2.avsc"] = files["schemas/2.avsc"]
	delete(files, "schemas/2.avsc")
	equal(t, tally(files, true), "3 records: 2 delivered, 1 failed")
}

func TestARunMarksWhatEachStageDid(t *testing.T) {
	files := exampleFiles("run-order")
	files["rows.txt"] = []byte(`{"id": 9007199254740993, "account": "A"}` + "\n" + strings.Repeat("{}\n", 249))
	view := ask[run](t, request{Op: "run", File: "payments.properties", Sample: "rows.txt"}, files).View
	equal(t, strings.Join(each(view.Stages, func(s reporter.StageView) string { return s.Name }), " "), "input value.converter trim rekey result")
	trimmed := view.Records[0].Frames[2].Cells
	equal(t, slices.Contains(trimmed, reporter.Cell{Name: ".id", Text: "9007199254740993"}), true)
	equal(t, slices.Contains(trimmed, reporter.Cell{Name: ".account", Text: `"A"`, Mark: "-"}), true)
	equal(t, fmt.Sprint(len(view.Records), view.Unshown), "200 50")
}

func TestTheTemplateRuns(t *testing.T) {
	files, r := exampleFiles("source-and-sink"), request{Op: "run", File: "source.json"}
	equal(t, ask[run](t, r, files).View, nil)
	template := ask[textFile](t, request{Op: "template", File: r.File}, files)
	files[template.Name] = []byte(template.Text)
	equal(t, ask[run](t, r, files).View.Verdict, "The task would keep running.")

	files[template.Name] = []byte("{")
	equal(t, ask[run](t, r, files).View.Tone, "bad")
}

func BenchmarkTenTransforms(b *testing.B) {
	text, err := os.ReadFile("testdata/ten-transforms.properties")
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		Answer([]byte(`{"op": "check"}`), Files{"orders.properties": text})
	}
}
