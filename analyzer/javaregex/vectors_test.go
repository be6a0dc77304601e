package javaregex

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

const vectorsFile = "testdata/vectors.jsonl.gz"

// vector is what the JDK made of a pattern, as RegexVectors.java prints it.
type vector struct {
	Family, Pattern string
	IgnoreCase      bool
	Refusal         string
	Index           int
	Trials          []trial
}

type trial struct {
	Text, Replacement string
	Matches           bool
	Result, Thrown    string
}

// tally counts the questions asked of one family of patterns.
type tally struct{ asked, unknown int }

func (c *tally) known(err error) bool {
	c.asked++
	if errors.Is(err, ErrUnknown) {
		c.unknown++
		return false
	}
	return true
}

func recordedVectors(t testing.TB) []byte {
	t.Helper()
	packed, err := os.ReadFile(vectorsFile)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	lines, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func TestAgreesWithRecordedJava(t *testing.T) { checkVectors(t, recordedVectors(t)) }

func checkVectors(t *testing.T, lines []byte) {
	tallies := map[string]*tally{"realistic": {}, "nested": {}, "damaged": {}}
	for line := range bytes.Lines(lines) {
		var v vector
		if err := json.Unmarshal(line, &v); err != nil {
			t.Fatal(err)
		}
		v.check(t, tallies[v.Family])
	}
	// Without a ceiling, answering "unknown" to everything would pass.
	for family, ceiling := range map[string]float64{"realistic": 0.5, "nested": 22, "damaged": 22} {
		c := tallies[family]
		percent := 100 * float64(c.unknown) / float64(c.asked)
		t.Logf("%s: %.2f%% of %d answers are unknown", family, percent, c.asked)
		if c.asked == 0 || percent > ceiling {
			t.Errorf("%s: want at most %g%% unknown", family, ceiling)
		}
	}
}

func (v vector) check(t *testing.T, c *tally) {
	compile := Compile
	if v.IgnoreCase {
		compile = CompileIgnoreCase
	}
	p, err := compile(v.Pattern)
	if refusal, ok := errors.AsType[*SyntaxError](err); ok {
		c.known(err)
		if !v.refusedAs(refusal) {
			t.Errorf("%#q: refused with %q; Java: %q near index %d", v.Pattern, err, v.Refusal, v.Index)
		}
		return
	}
	if v.Refusal != "" {
		if _, err := p.Matches(p.prefix); c.known(err) {
			t.Errorf("%#q: accepted; Java: %s", v.Pattern, v.Refusal)
		}
	}
	for _, trial := range v.Trials {
		trial.checkMatch(t, p, c)
		trial.checkReplacement(t, p, c)
	}
}

func (v vector) refusedAs(e *SyntaxError) bool {
	switch {
	case e.Description == "Unescaped trailing backslash": // Java 17 refuses it in less helpful words
		return v.Refusal != ""
	case strings.HasPrefix(v.Refusal, "Look-behind") && e.Index > v.Index:
		return true // of two faults, Java stopped at one that we leave undecided
	}
	return *e == SyntaxError{strings.ReplaceAll(v.Refusal, "\x00", ""), v.Index}
}

func (want trial) checkMatch(t *testing.T, p *Pattern, c *tally) {
	if got, err := p.Matches(want.Text); c.known(err) && got != want.Matches {
		t.Errorf("%#q on %q: matches is %t, unlike Java", p, want.Text, got)
	}
	if prefix, _ := p.LiteralPrefix(); want.Matches && !strings.HasPrefix(want.Text, prefix) {
		t.Errorf("%#q: Java matches %q, which lacks the prefix %q", p, want.Text, prefix)
	}
	if all, ok := p.Literals(); ok && slices.Contains(all, want.Text) != want.Matches {
		t.Errorf("%#q on %q: Java's matches is %t, but the literals are %q", p, want.Text, want.Matches, all)
	}
}

func (want trial) checkReplacement(t *testing.T, p *Pattern, c *tally) {
	got, err := p.ReplaceFirst(want.Text, want.Replacement)
	if c.known(err) && (got != want.Result || thrown(err) != want.Thrown) {
		t.Errorf("%#q on %q to %#q: got %q, %v; Java: %q %s", p, want.Text, want.Replacement, got, err, want.Result, want.Thrown)
	}
	if err := p.CheckReplacement(want.Replacement); want.Matches && c.known(err) && thrown(err) != want.Thrown {
		t.Errorf("%#q to %#q: check gives %v; Java: %q", p, want.Replacement, err, want.Thrown)
	}
}

func thrown(err error) string {
	if e, ok := errors.AsType[*ReplacementError](err); ok {
		return e.Description
	}
	return ""
}
