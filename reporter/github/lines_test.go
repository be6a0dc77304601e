package github

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestParsePatch(t *testing.T) {
	got := parsePatch("@@ -1,2 +1,2 @@ a +9\n same\n-old\n+@@ new\n\\ No newline at end of file\n@@ -20 +20 @@\n-x\n+y")
	if want := (diffLines{1: false, 2: true, 20: true}); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnchor(t *testing.T) {
	lines := diffLines{4: false, 5: true, 6: false, 7: false}
	for _, c := range []struct{ first, last, want int }{{1, 9, 5}, {6, 9, 7}, {4, 4, 4}, {8, 9, 0}} {
		if got := lines.anchor(c.first, c.last); got != c.want {
			t.Errorf("lines %d to %d: got %d, want %d", c.first, c.last, got, c.want)
		}
	}
}

func TestLinesMapToTheirOwnText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := rapid.SliceOfNDistinct(rapid.StringMatching(`[a-z]{4}`), 1, 40, rapid.ID).Draw(t, "lines")
		some := func() []string {
			return slices.DeleteFunc(slices.Clone(all), func(string) bool { return rapid.Bool().Draw(t, "drop") })
		}
		checkout, head := some(), some()
		mapping := newLineMap([]byte(strings.Join(checkout, "\r\n")), []byte(strings.Join(head, "\n")))
		for index, text := range checkout {
			got, exact := mapping.move(index + 1)
			if want := slices.Index(head, text) + 1; exact != (want > 0) || exact && got != want || got < 1 {
				t.Fatalf("line %d: got %d, %v; want %d", index+1, got, exact, want)
			}
		}
	})
}
