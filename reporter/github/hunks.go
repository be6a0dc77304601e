package github

import (
	"bytes"
	"fmt"
	"slices"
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
			next = hunkStart(text)
		case '+', ' ':
			lines[next] = text[0] == '+'
			next++
		}
	}
	return lines
}

// hunkStart returns the head's first line in a hunk, from a header such as "@@ -3,7 +3,8 @@".
func hunkStart(header string) (line int) {
	_, head, _ := strings.Cut(header, " +")
	_, _ = fmt.Sscanf(head, "%d", &line)
	return line
}

// revert takes a patch back out of a file; fromHead tells where the head's lines are in it. It does
// not check that the patch fits, so the caller must check the result's hash.
func revert(content []byte, patch string, fromHead lineMap) []byte {
	lines := slices.Collect(bytes.Lines(content))
	base, used, next, previous := []byte{}, 0, 0, byte(0)
	keepThrough := func(line int) {
		for ; used < min(line, len(lines)); used++ {
			base = append(base, lines[used]...)
		}
	}
	for text := range strings.Lines(patch + "\n") {
		switch text[0] {
		case '@':
			next = hunkStart(text)
		case '+':
			line, _ := fromHead.move(next)
			keepThrough(line - 1)
			used, next = line, next+1
		case ' ':
			next++
		case '-':
			line, _ := fromHead.move(next - 1)
			keepThrough(line)
			base = append(base, text[1:]...)
		case '\\':
			// "\ No newline at end of file" is about the line before it.
			if previous == '-' {
				base = bytes.TrimSuffix(base, []byte("\n"))
			}
		}
		previous = text[0]
	}
	keepThrough(len(lines))
	return base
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
