package github

import (
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// lineMap takes a file's line numbers in the checkout to those in the head. They differ when the
// target branch edited the file too. The zero value maps each line to itself.
type lineMap []lcs.Diff

func newLineMap(checkout, head []byte) lineMap {
	return lcs.DiffLines(splitLines(checkout), splitLines(head))
}

func splitLines(content []byte) []string {
	return strings.Split(strings.ReplaceAll(string(content), "\r\n", "\n"), "\n")
}

// toHead returns a line's number in the head. For a line that the head lacks, it returns the one
// before the gap, and false.
func (m lineMap) toHead(line int) (int, bool) {
	shift := 0
	for _, edit := range m {
		if line <= edit.Start {
			break
		}
		if line <= edit.End {
			return max(edit.ReplEnd, 1), false
		}
		shift = edit.ReplEnd - edit.End
	}
	return line + shift, true
}
