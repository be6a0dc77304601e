package reporter

import (
	"cmp"
	"html"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/connectlint/connectlint/analyzer/report"
)

func fuzzText(f *testing.F, check func(t *testing.T, text string)) {
	for _, text := range awkward {
		f.Add(text)
	}
	f.Fuzz(check)
}

func checkLogLine(t *testing.T, line string) {
	t.Helper()
	unsafe := func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
	if !utf8.ValidString(line) || strings.ContainsFunc(line, unsafe) || strings.Contains(line, "##[") || strings.HasPrefix(strings.TrimSpace(line), "::") {
		t.Errorf("unsafe line %q", line)
	}
}

func FuzzPlain(f *testing.F) {
	fuzzText(f, func(t *testing.T, text string) {
		plain := Plain(text)
		checkLogLine(t, plain)
		if again := Plain(plain); again != plain {
			t.Errorf("%q became %q the second time", plain, again)
		}
	})
}

// reportOf has text in every place where a user's text can stand.
func reportOf(text string) *report.Report {
	c := awkwardPipeline([]string{text, text, text, text, text}).connector()
	c.Location, c.Change = at(text, 1), report.Added
	former, shared := c, c
	former.Stages, former.Failure.DeadLetterTopic = stages{edited(report.StageRemoved, transform(text, text, text))}, text+"2"
	c.Stages[len(c.Stages)-1].Edit = report.StageAltered
	c.Review = &report.Review{
		Effect: text, Former: &former, Cause: text, Reaches: c.Neighbours,
		Settings: []report.SettingChange{{Key: text, After: &text, Origin: text}},
		Records:  []report.RecordChange{{Title: text, Differences: []report.Difference{{Aspect: text, Before: text, After: text}}}},
	}
	shared.Change, shared.Review = report.Modified, c.Review
	finding := report.Finding{
		Rule: "rule", Severity: report.Error, Location: c.Location, Connector: text, Key: text, Message: text,
		Excerpt: report.Excerpt{Before: text, Marked: text, After: text}, Related: []report.Related{{Location: c.Location, Label: text}},
	}
	return &report.Report{
		Compared: true, Connectors: []report.Connector{c, shared, shared}, Removed: []report.Connector{c}, Findings: []report.Finding{finding},
		Silenced: []report.Silenced{{Finding: finding, Reason: text}}, Skipped: []report.Skipped{{File: text, Reason: text}}, Notices: []string{text},
	}
}

func FuzzOutputIsSafeInALog(f *testing.F) {
	f.Add(":")
	f.Add("[##")
	fuzzText(f, func(t *testing.T, text string) {
		for _, write := range formats(reportOf(text), TextOptions{}) {
			for line := range strings.SplitSeq(written(t, write), "\n") {
				checkLogLine(t, line)
			}
		}
	})
}

func toHTML(t *testing.T, markdown string) string {
	t.Helper()
	var page strings.Builder
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote)).Convert([]byte(markdown), &page); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(page.String())
}

func without(characters, text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(characters, r) {
			return -1
		}
		return r
	}, text)
}

func FuzzProse(f *testing.F) {
	f.Add("0000000,0")
	codeSpan := regexp.MustCompile(`<code>([^<]*)</code>`)
	// Outside code, GitHub acts on markup, mentions, references, maths, emoji, addresses and commit ids.
	active := regexp.MustCompile(`[<>@#$/\\]|:\w|\w\.\w|GH-\d|\b[0-9a-f]{7,}(?:$|[ .,])`)
	fuzzText(f, func(t *testing.T, text string) {
		page := toHTML(t, "See "+prose(text))
		page = strings.TrimSuffix(strings.TrimPrefix(page, "<p>See"), "</p>")
		if found := active.FindString(codeSpan.ReplaceAllString(page, " ")); found != "" {
			t.Errorf("%q is live in %s", found, page)
		}
		shown := html.UnescapeString(codeSpan.ReplaceAllString(page, "$1"))
		if without(`"`, shown) != without(`"`, Plain(clip(text, maxProse))) {
			t.Errorf("%q is shown as %q", text, shown)
		}
	})
}

func FuzzMarkdownKeepsItsStructure(f *testing.F) {
	// A link's target and the wording vary with the text, and nothing else may.
	tags := regexp.MustCompile(`<(/?(?:[^c/]\w*))`)
	structure := func(t *testing.T, text string) string {
		page := toHTML(t, Markdown(reportOf(text), MarkdownOptions{Link: permalink}))
		return strings.Join(tags.FindAllString(page, -1), "")
	}
	fuzzText(f, func(t *testing.T, text string) {
		// An empty name is drawn as unknown, in other words.
		text = cmp.Or(text, "y")
		if got, want := structure(t, text), structure(t, "x"); got != want {
			t.Errorf("%q gives\n%s\nand not\n%s", text, got, want)
		}
	})
}

func FuzzMermaidText(f *testing.F) {
	entity := regexp.MustCompile(`#(\d+);`)
	active := regexp.MustCompile(`[!-+/:-@\[-` + "`" + `{-~\x00-\x1f¶ﬂ]`)
	activeOnceDecoded := regexp.MustCompile(`\$\$|\\n|:fa-|direction[\s\pZ]`)
	fuzzText(f, func(t *testing.T, text string) {
		shown := ""
		for _, row := range wrap(spellInvisible(text), asideColumns) {
			for part := range strings.SplitSeq(mermaidText(row), wordJoiner) {
				decoded := html.UnescapeString(entity.ReplaceAllString(part, "&#$1;"))
				if active.MatchString(entity.ReplaceAllString(part, "")) || activeOnceDecoded.MatchString(decoded) {
					t.Errorf("%s is live", part)
				}
				shown += decoded
			}
		}
		if want := strings.NewReplacer("¶", `\u00b6`, "ﬂ", `\ufb02`).Replace(spellInvisible(text)); without("", shown) != without("", want) {
			t.Errorf("%q is shown as %q", text, shown)
		}
	})
}
