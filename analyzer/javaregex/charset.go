package javaregex

import (
	"cmp"
	"slices"
	"unicode"
)

type charRange struct{ first, last rune }

// charSet is sorted, and its ranges neither overlap nor touch.
type charSet []charRange

func single(c rune) charSet { return charSet{{c, c}} }

// ranges reads each two characters as the ends of a range.
func ranges(ends string) charSet {
	var set charSet
	for pair := range slices.Chunk([]rune(ends), 2) {
		set = append(set, charRange{pair[0], pair[1]})
	}
	return set.union(nil)
}

func (s charSet) union(other charSet) charSet {
	all := slices.Concat(s, other)
	slices.SortFunc(all, func(a, b charRange) int { return cmp.Compare(a.first, b.first) })
	merged := all[:0]
	for _, r := range all {
		if n := len(merged); n > 0 && r.first <= merged[n-1].last+1 {
			merged[n-1].last = max(merged[n-1].last, r.last)
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}

func (s charSet) complement() charSet {
	var gaps charSet
	var next rune
	for _, r := range s {
		if r.first > next {
			gaps = append(gaps, charRange{next, r.first - 1})
		}
		next = r.last + 1
	}
	if next <= unicode.MaxRune {
		gaps = append(gaps, charRange{next, unicode.MaxRune})
	}
	return gaps
}

func (s charSet) intersect(other charSet) charSet {
	return s.complement().union(other.complement()).complement()
}

// withBothCases adds the other case of each ASCII letter.
func (s charSet) withBothCases() charSet {
	const caseBit = 'a' - 'A'
	var others charSet
	for _, r := range s.intersect(ranges(letters)) {
		others = append(others, charRange{r.first ^ caseBit, r.last ^ caseBit})
	}
	return s.union(others)
}

func (s charSet) size() int {
	total := 0
	for _, r := range s {
		total += int(r.last-r.first) + 1
	}
	return total
}
