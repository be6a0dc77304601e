package reporter

import (
	"encoding/json"
	"io"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/connectlint/connectlint/analyzer/report"
)

func writeSARIF(t *testing.T, r *report.Report, opts SARIFOptions) (string, sarifRun) {
	t.Helper()
	text := written(t, func(w io.Writer) error { return SARIF(w, r, opts) })
	var log sarifLog
	if err := json.Unmarshal([]byte(text), &log); err != nil {
		t.Fatal(err)
	}
	return text, log.Runs[0]
}

func filesOf(r *report.Report) fstest.MapFS {
	files := fstest.MapFS{}
	for _, f := range r.Findings {
		files[f.File] = &fstest.MapFile{Data: []byte(strings.Join(numbered("line %d", 20), "\n"))}
	}
	return files
}

func TestSARIFGolden(t *testing.T) {
	r := pullRequest()
	text, _ := writeSARIF(t, r, SARIFOptions{Category: "connectlint/prod", Version: "1.2.3", Files: filesOf(r)})
	golden(t, "reports/pull-request.sarif", text)
}

func TestSARIFMeetsTheSchemaAndGitHub(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("../testdata/specs/sarif-schema-2.1.0.json")
	if err != nil {
		t.Fatal(err)
	}
	odd := &report.Report{Rules: []report.Rule{{ID: "odd", Severity: report.Note, Summary: "Odd.", Explanation: strings.Repeat("é ", 2000)}}}
	for _, file := range []string{"a:b/c d#e%f?.json", "注文.json", "[x].json"} {
		related := slices.Repeat([]report.Related{{Location: at(file, 3), Label: "here"}}, 1500)
		odd.Findings = append(odd.Findings, report.Finding{
			Rule: "odd", Severity: report.Note, Location: report.Location{File: file}, Message: "odd", ID: "1", Related: related,
		})
	}
	for _, r := range []*report.Report{pullRequest(), odd, {Rules: exampleRules}} {
		text, run := writeSARIF(t, r, SARIFOptions{Files: filesOf(r)})
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(document); err != nil {
			t.Error(err)
		}
		if run.Results == nil || run.AutomationDetails.ID != "connectlint/" {
			t.Errorf("this run would not replace the last one: %+v", run)
		}
		for _, result := range run.Results {
			checkForGitHub(t, result, run.Tool.Driver.Rules, filesOf(r))
		}
	}
}

// checkForGitHub applies what "SARIF support for code scanning" requires beyond the schema.
func checkForGitHub(t *testing.T, result sarifResult, rules []sarifRule, files fstest.MapFS) {
	t.Helper()
	rule := rules[slices.IndexFunc(rules, func(rule sarifRule) bool { return rule.ID == result.RuleID })]
	if slices.Contains([]string{
		rule.ShortDescription.Text, rule.FullDescription.Text, rule.Help.Text, result.Message.Text, result.PartialFingerprints.LineHash,
	}, "") {
		t.Errorf("a required text is empty in %+v or %+v", rule, result)
	}
	if utf8.RuneCountInString(rule.FullDescription.Text) > 1024 || len(result.RelatedLocations) > 100 {
		t.Errorf("%s is past a limit", rule.ID)
	}
	location := result.Locations[0].PhysicalLocation
	if region := location.Region; region.StartLine < 1 || region.StartColumn < 1 || region.EndLine != region.StartLine || region.EndColumn <= region.StartColumn {
		t.Errorf("region %+v", region)
	}
	if uri, err := url.Parse(location.ArtifactLocation.URI); err != nil || uri.IsAbs() || files[uri.Path] == nil {
		t.Errorf("%q does not name the file", location.ArtifactLocation.URI)
	}
}

func TestSARIFKeepsTheWorstResults(t *testing.T) {
	r := &report.Report{Findings: slices.Repeat([]report.Finding{{Severity: report.Note}}, 25_000)}
	r.Findings = append(r.Findings, report.Finding{Severity: report.Error})
	_, run := writeSARIF(t, r, SARIFOptions{})
	if len(run.Results) != 25_000 || run.Results[0].Level != "error" {
		t.Errorf("%d results, starting with a %s", len(run.Results), run.Results[0].Level)
	}
}

func TestSARIFTextHoldsNoLinkOrPlaceholder(t *testing.T) {
	if got, want := sarifText(`[a](1) \[b\](2) {0} \d`), `\[a\](1) \\\[b\\\](2) {{0}} \d`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// The hashes are those that github/codeql-action expects in its own tests of fingerprints.ts.
func TestLineHashesAgreeWithCodeQLAction(t *testing.T) {
	for content, want := range map[string]string{
		"":                   "c129715d7a2bc9a3:1",
		" a\nb\n  \t\tc\n d": "271789c17abda88f:1 54703d4cd895b18:1 180aee12dab6264:1 a23a3dc5e078b07b:1",
		" hello; \t\nworld!!!\r\n\n\r  \t\tGreetings\r End\r\n": "e9496ae3ebfced30:1 fb7c023a8b9ccb3f:1 ce8ba1a563dcdaca:1 " +
			"e20e36e16fcb0cc8:1 b3edc88f2938467e:1 c8e28b0b4002a3a0:1 c129715d7a2bc9a3:1",
		strings.Repeat("Lorem ipsum dolor sit amet.\n", 6): "a7f2ff13bc495cf2:1 a7f2ff13bc495cf2:2 a7f2ff1481e87703:1 " +
			"a9cf91f7bbf1862b:1 55ec222b86bcae53:1 cc97dc7b1d7d8f7b:1 c129715d7a2bc9a3:1",
	} {
		if got := strings.Join(lineHashes(content), " "); got != want {
			t.Errorf("%q: got %s, want %s", content, got, want)
		}
	}
}
