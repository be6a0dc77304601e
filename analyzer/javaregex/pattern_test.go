package javaregex

import (
	"errors"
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
