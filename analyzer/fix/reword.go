package fix

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/connectlint/connectlint/analyzer/document"
)

// reword changes only the characters of a token that differ, so its quotes, its escapes and its
// line breaks stay as they are.
func reword(token document.Span, from, to string) []Draft {
	places, changes := align(token, from), udiff.Strings(from, to)
	var drafts []Draft
	for _, escape := range escapings {
		// An escape or a line break may stand between two characters, so new text is tried on each side of it.
		for _, leansLeft := range []bool{false, true} {
			var draft Draft
			for _, change := range changes {
				start, end := places.rangeOf(change.Start, change.End, leansLeft)
				if start < 0 || end < start {
					return drafts
				}
				draft = append(draft, replacement{document.Span{File: token.File, Start: start, End: end}, escape(change.New)})
			}
			if !slices.ContainsFunc(drafts, func(earlier Draft) bool { return slices.Equal(earlier, draft) }) {
				drafts = append(drafts, draft)
			}
		}
	}
	return drafts
}

// escapings write text for a plain token, for a quoted string, for a shell and for Compose.
var escapings = []func(string) string{
	func(text string) string { return text },
	func(text string) string { return strings.ReplaceAll(text, `\`, `\\`) },
	func(text string) string { return strings.ReplaceAll(text, "$", `\$`) },
	func(text string) string { return strings.ReplaceAll(text, "$", "$$") },
}

// alignment holds the offset in the file of each byte of a decoded text, or -1 for one that is not written as itself.
type alignment []int

func align(token document.Span, decoded string) alignment {
	written := token.Text()
	places, at := make(alignment, len(decoded)), max(0, strings.Index(written, decoded))
	for i := range len(decoded) {
		places[i] = -1
		if skipped := strings.IndexByte(written[at:], decoded[i]); skipped >= 0 {
			places[i], at = token.Start+at+skipped, at+skipped+1
		}
	}
	return places
}

// rangeOf returns where a range of the decoded text is written. The start is negative if that is not known.
func (a alignment) rangeOf(start, end int, leansLeft bool) (int, int) {
	switch {
	case len(a) == 0, slices.Contains(a[start:end], -1):
		return -1, -1
	case start < end:
		return a[start], a[end-1] + 1
	case start == 0, start < len(a) && !leansLeft:
		return a[start], a[start]
	case a[start-1] < 0:
		return -1, -1
	}
	return a[start-1] + 1, a[start-1] + 1
}
