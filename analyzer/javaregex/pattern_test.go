package javaregex

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func mustCompile(t testing.TB, source string) *Pattern {
	t.Helper()
	p, err := Compile(source)
	if err != nil {
		t.Fatalf("Compile(%q): %v", source, err)
	}
	return p
}

func TestRoutesTopics(t *testing.T) {
	for _, c := range []struct{ pattern, topic, replacement, want string }{
		{`ord|orders`, "orders", "x", "xers"},
		{`db\.(.*?)`, "db.orders", "$1_v", "_vorders"},
		{`(.*).(.*).(.*)`, "db.public.orders", "$3", ""},
		{`(?<db>\w++)\.(?!tmp)(.*)$`, "db.orders", `$20\1`, "orders01"},
		{`(?<db>[a-z&&[^x]]+)\Q.\E(.*)(?<!_audit)`, "db.orders", "$2-${db}", "orders-db"},
	} {
		p := mustCompile(t, c.pattern)
		matches, err := p.Matches(c.topic)
		got, replaceErr := p.ReplaceFirst(c.topic, c.replacement)
		if err := errors.Join(err, replaceErr); !matches || got != c.want || err != nil {
			t.Errorf("%s on %s: matches %t, gives %q, %v; want %q", p, c.topic, matches, got, err, c.want)
		}
	}
}

func TestAtomicGroupsSurviveOptimisation(t *testing.T) {
	if matches, err := mustCompile(t, `(?:a+){2}+`).Matches("aaaa"); matches || err != nil {
		t.Errorf("got %t, %v; want the first round to take every letter", matches, err)
	}
	if got, err := mustCompile(t, `(?>\d+?()1)x`).ReplaceFirst("011x", "_"); got != "0_" || err != nil {
		t.Errorf("got %q, %v; want a match from the second digit", got, err)
	}
}

func TestSyntaxErrors(t *testing.T) {
	for source, want := range map[string]string{
		`*.orders`: "Dangling meta character '*' near index 0",
		`${x}`:     "Illegal repetition near index 2",
		`)`:        "Unmatched closing ')'",
		`orders\`:  "Unescaped trailing backslash near index 6",
	} {
		if _, err := Compile(source); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", source, err, want)
		}
	}
}

func TestLiterals(t *testing.T) {
	for _, c := range []struct {
		pattern, prefix string
		complete        bool
		exact, dotted   string
	}{
		{`^public\.orders$`, "public.orders", true, "public.orders", "public.orders"},
		{`public.orders`, "public", false, "", "public.orders"},
		{`(a|b)\.c`, "", false, "a.c b.c", "a.c b.c"},
		{`db_a|db_b|db_a`, "db_", false, "db_a db_b", "db_a db_b"},
		{`t(?!2)[1-3]s?`, "t", false, "t1 t1s t3 t3s", "t1 t1s t3 t3s"},
		{`é|è`, "", false, "é è", "é è"},
		{`db.orders.?`, "db", false, "", ""},
		{`db\..*`, "db.", false, "", ""},
		{`t\d{3}`, "t", false, "", ""},
		{`(?i)customer_orders`, "", false, "", ""},
	} {
		p := mustCompile(t, c.pattern)
		if prefix, complete := p.LiteralPrefix(); prefix != c.prefix || complete != c.complete {
			t.Errorf("%s: prefix is %q, %t", p, prefix, complete)
		}
		if got, ok := p.Literals(); ok != (c.exact != "") || !slices.Equal(got, strings.Fields(c.exact)) {
			t.Errorf("%s: literals are %q, %t", p, got, ok)
		}
		if got, ok := p.DottedLiterals(); ok != (c.dotted != "") || !slices.Equal(got, strings.Fields(c.dotted)) {
			t.Errorf("%s: dotted literals are %q, %t", p, got, ok)
		}
	}
}

func TestPastALimitIsUnknown(t *testing.T) {
	nested := func(opening, closing string) string {
		return strings.Repeat(opening, MaxNesting+1) + "a" + strings.Repeat(closing, MaxNesting+1)
	}
	for name, c := range map[string]struct{ pattern, text string }{
		"pattern length": {strings.Repeat("a", MaxPatternLength+1), "a"},
		"text length":    {"a*", strings.Repeat("a", MaxTextLength+1)},
		"groups":         {nested("(", ")"), "a"},
		"classes":        {nested("[", "]"), "a"},
		"repetition":     {"a{1,1001}", "a"},
		"nested counts":  {"(?:(?:(?:(?:){1000}){1000}){1000}){1000}(?=a).", "a"},
	} {
		if _, err := mustCompile(t, c.pattern).Matches(c.text); !errors.Is(err, ErrUnknown) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestRunawayPatternIsTriedOnce(t *testing.T) {
	p := mustCompile(t, `(?!x)(\w|\w\w|\w{3})*\1\.`)
	runaway := strings.Repeat("a", 200) + "!."
	if p.root.paths(len(runaway)) <= maxUntimedPaths {
		t.Error("a browser would try it with no time-out")
	}
	for _, text := range []string{runaway, "aa."} {
		if _, err := mustCompile(t, p.String()).Matches(text); !errors.Is(err, ErrUnknown) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func FuzzPattern(f *testing.F) {
	f.Add(`(?<db>[^.]+)\.(.*?)$`, "db.orders", "${db}_$2")
	f.Add(`(?i)[a-z&&[^x]]++\Q.\E(?<!b)|\p{Alpha}{1,2}`, "Ab", `\$0`)
	f.Fuzz(func(t *testing.T, source, text, replacement string) {
		p, err := compile(source, 0)
		if err != nil {
			return
		}
		if _, err := p.ReplaceFirst(text, replacement); thrown(err) != "" && p.CheckReplacement(replacement) == nil {
			t.Errorf("the check misses %v", err)
		}
		first, err := p.run(&p.whole, text)
		if err != nil {
			return
		}
		if second, err := p.backtrack(&p.whole, text); err == nil && (first == nil) != (second == nil) {
			t.Errorf("the engines disagree: %v, %v", first, second)
		}
		if first != nil && !strings.HasPrefix(text, p.prefix) {
			t.Errorf("the match lacks the prefix %q", p.prefix)
		}
		if all, ok := p.Literals(); ok && slices.Contains(all, text) != (first != nil) {
			t.Errorf("the literals %q disagree with the match", all)
		}
	})
}

func BenchmarkCompile(b *testing.B) {
	for b.Loop() {
		if _, err := compile(`shop\.public\.(orders|customers)_v\d+`, 0); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkMatches(b *testing.B) {
	p := mustCompile(b, `([^.]+)\.([^.]+)\.(.*)`)
	for b.Loop() {
		if matches, err := p.Matches("shop.public.orders"); !matches {
			b.Fatal(err)
		}
	}
}
