package flow

import (
	"fmt"
	"slices"
	"testing"

	"github.com/connectlint/connectlint/analyzer/javaregex"
)

func TestCandidatesHoldEveryMatch(t *testing.T) {
	index := &nameIndex{}
	for i := range 1000 {
		index.sorted = append(index.sorted, fmt.Sprintf("db%d.public.Orders_%d", i, i))
	}
	slices.Sort(index.sorted)
	for source, most := range map[string]int{
		`db123\..*`: 1, `.*\.Orders_123`: 1, `(db123|db456)\.public\.\w+`: 2, `(?i).*ORDERS_123`: 1, `db\d+.public.Orders_(123)+`: 1,
		`.*_(123|\d)`: 1000, `.*(123)?`: 1000, `(?!db123).*`: 1000, `.*(?<!123)`: 1000, `.*_12[34]`: 11, `.*_(?:123|(?>456))`: 2,
	} {
		pattern, err := javaregex.Compile(source)
		if err != nil {
			t.Fatal(err)
		}
		matching := func(names []string) []string {
			return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !matches(source, name) })
		}
		candidates := index.candidates(pattern)
		if got, want := matching(candidates), matching(index.sorted); len(want) == 0 || !slices.Equal(got, want) || len(candidates) > most {
			t.Errorf("%s: %d candidates (at most %d) hold %d of %d matches", source, len(candidates), most, len(got), len(want))
		}
	}
}
