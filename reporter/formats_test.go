package reporter

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/report"
)

// formats writes a report in every way that there is.
func formats(r *report.Report, opts TextOptions) map[string]func(io.Writer) error {
	return map[string]func(io.Writer) error{
		"txt":      func(w io.Writer) error { return Text(w, r, opts) },
		"json":     func(w io.Writer) error { return JSON(w, r) },
		"sarif":    func(w io.Writer) error { return SARIF(w, r, SARIFOptions{Version: "1.2.3"}) },
		"draw":     func(w io.Writer) error { return DrawText(w, r, opts) },
		"mermaid":  func(w io.Writer) error { return DrawMermaid(w, r) },
		"overview": func(w io.Writer) error { return OverviewText(w, r, opts) },
		"md": func(w io.Writer) error {
			_, err := io.WriteString(w, Markdown(r, MarkdownOptions{FailOn: opts.FailOn, Link: permalink}))
			return err
		},
	}
}

func TestReports(t *testing.T) {
	clean := &report.Report{Connectors: []report.Connector{ordersSource.connector()}}
	for name, r := range map[string]*report.Report{"pull-request": pullRequest(), "clean": clean, "empty": {}} {
		for _, extension := range []string{"txt", "json", "md"} {
			golden(t, "reports/"+name+"."+extension, written(t, formats(r, TextOptions{})[extension]))
		}
	}
}

func TestFindingComment(t *testing.T) {
	golden(t, "reports/finding.md", FindingComment(pullRequest().Findings[1], permalink, false))
}

func TestRules(t *testing.T) {
	golden(t, "reports/rules.md", RuleReference(exampleRules))
	golden(t, "reports/rules.txt", written(t, func(w io.Writer) error { return RuleList(w, exampleRules, TextOptions{}) }))
	golden(t, "reports/rule.txt", written(t, func(w io.Writer) error { return RuleText(w, exampleRules[0], TextOptions{}) }))
}

func TestVerdictFollowsFailOn(t *testing.T) {
	r := pullRequest()
	r.Findings[1].Old = true
	for failOn, want := range map[report.Severity]string{0: "passed", report.Error: "passed", report.Warning: "failed", report.Never: "passed"} {
		for _, format := range []string{"txt", "md"} {
			got := written(t, formats(r, TextOptions{FailOn: failOn})[format])
			if !strings.Contains(strings.ToLower(got), want+": 1 new warning and 1 new note") {
				t.Errorf("fail-on %q: want %s in\n%s", failOn, want, got)
			}
		}
	}
}

func TestColourOnlyAddsStyles(t *testing.T) {
	styles := regexp.MustCompile("\x1b\\[[0-9;]+m")
	for _, format := range []string{"txt", "draw", "overview"} {
		plain := written(t, formats(pullRequest(), TextOptions{})[format])
		coloured := written(t, formats(pullRequest(), TextOptions{Color: true})[format])
		if coloured == plain || styles.ReplaceAllString(coloured, "") != plain {
			t.Errorf("%s in colour:\n%s", format, coloured)
		}
	}
}

func TestMarkerStandsUnderTheMark(t *testing.T) {
	for _, c := range []struct {
		excerpt        report.Excerpt
		source, marker string
	}{
		{report.Excerpt{Before: "\t注文\t= ", Marked: "値", After: ","}, "注文 = 値,", "       ^^"},
		{report.Excerpt{Before: "a=\x1b", Marked: "b"}, `a=\x1bb`, "      ^"},
		{report.Excerpt{Before: "a="}, "a=", "  ^"},
		{report.Excerpt{Before: strings.Repeat("x", 999), Marked: "y"}, "…" + strings.Repeat("x", 59) + "y", strings.Repeat(" ", 60) + "^"},
	} {
		if source, marker := excerptLines(c.excerpt); source != c.source || marker != c.marker {
			t.Errorf("got\n%s\n%s\nwant\n%s\n%s", source, marker, c.source, c.marker)
		}
	}
}

func TestSummaryLeavesOutWhatIsInline(t *testing.T) {
	r := pullRequest()
	golden(t, "reports/inline.md", Markdown(r, MarkdownOptions{PostedInline: map[string]bool{"b1": true, r.Connectors[0].ID: true}}))
	golden(t, "reports/no-diagrams.md", Markdown(r, MarkdownOptions{NoDiagrams: true}))
}

func TestSummaryKeepsToMaxBytes(t *testing.T) {
	r := manyConnectors(8)
	for limit := 600; limit < len(Markdown(r, MarkdownOptions{})); limit += 97 {
		got := Markdown(r, MarkdownOptions{MaxBytes: limit})
		diagrams := strings.Count(got, "```mermaid")
		if len(got) > limit || strings.Count(got, "```") != 2*diagrams || !strings.Contains(got, coverage(r)) ||
			!strings.Contains(got, count(8-diagrams, "diagram")+". Run `connectlint check`") {
			t.Fatalf("%d bytes for a limit of %d:\n%s", len(got), limit, got)
		}
	}
}

func TestJSONKeepsAwkwardText(t *testing.T) {
	const text = "a\u202e\U000e0001\x7f##[x]"
	var decoded jsonReport
	if err := json.Unmarshal([]byte(written(t, formats(reportOf(text), TextOptions{})["json"])), &decoded); err != nil {
		t.Fatal(err)
	}
	if got := decoded.Findings[0].Message; got != text {
		t.Errorf("got %q", got)
	}
}

type fullDisk struct{}

var errFullDisk = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFullDisk }

func TestWriteErrorsAreReturned(t *testing.T) {
	for name, write := range formats(pullRequest(), TextOptions{}) {
		if err := write(fullDisk{}); !errors.Is(err, errFullDisk) {
			t.Errorf("%s returned %v", name, err)
		}
	}
}

func BenchmarkFormats(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		for name, write := range formats(manyConnectors(n), TextOptions{}) {
			b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if err := write(io.Discard); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
