package flow

import (
	"index/suffixarray"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/javaregex"
)

// fewNames are quicker to try than to narrow down.
const fewNames = 16

// nameIndex spares each subscription a try at every topic, which would take quadratic time.
type nameIndex struct {
	sorted []string

	build sync.Once
	// text holds the names in lower case, one after another, and starts says where each begins.
	text   *suffixarray.Index
	starts []int
}

// candidates returns, in order, names among which are all that a pattern matches.
func (x *nameIndex) candidates(pattern *javaregex.Pattern) []string {
	prefix, _ := pattern.LiteralPrefix()
	first, _ := slices.BinarySearch(x.sorted, prefix)
	names := x.sorted[first:]
	names = names[:sort.Search(len(names), func(i int) bool { return !strings.HasPrefix(names[i], prefix) })]
	// The limit grows so that finding the rarest clue costs no more than its own hits.
	for limit := fewNames; limit < len(names); limit *= 4 {
		for _, clue := range pattern.Clues() {
			if holders, all := x.holding(clue, limit); all {
				return holders
			}
		}
	}
	return names
}

// holding returns the names that contain a clue, unless it occurs more often than the limit.
func (x *nameIndex) holding(clue javaregex.Clue, limit int) (names []string, all bool) {
	x.build.Do(func() {
		var text []byte
		for _, name := range x.sorted {
			x.starts = append(x.starts, len(text))
			text = append(append(text, strings.ToLower(name)...), '\n')
		}
		x.text = suffixarray.New(text)
	})
	var offsets []int
	for _, part := range clue {
		if offsets = append(offsets, x.text.Lookup([]byte(part), limit+1)...); len(offsets) > limit {
			return nil, false
		}
	}
	slices.Sort(offsets)
	for _, offset := range offsets {
		next, _ := slices.BinarySearch(x.starts, offset+1)
		names = append(names, x.sorted[next-1])
	}
	return slices.Compact(names), true
}
