package github

import (
	"fmt"
	"strings"
)

// diffLines are the head's lines that a file's diff shows, which are the only ones that can take a
// review comment. The value tells an added line from context.
type diffLines map[int]bool

// parsePatch reads the hunks that GitHub lists for a file. A large or binary file has none.
func parsePatch(patch string) diffLines {
	lines, next := diffLines{}, 0
	for text := range strings.Lines(patch) {
		switch text[0] {
		case '@':
			_, head, _ := strings.Cut(text, " +")
			if _, err := fmt.Sscanf(head, "%d", &next); err != nil {
				return lines
			}
		case '+', ' ':
			lines[next] = text[0] == '+'
			next++
		}
	}
	return lines
}

// anchor picks the line of a range to comment on, or 0. It is the last added one, so that the
// comment comes after what it describes, or the last one shown if lines were only removed.
func (d diffLines) anchor(first, last int) int {
	shown := 0
	for line := last; line >= first; line-- {
		added, inDiff := d[line]
		if added {
			return line
		}
		if inDiff && shown == 0 {
			shown = line
		}
	}
	return shown
}
