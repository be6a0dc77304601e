package github

import (
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// lineMap takes line numbers from one version of a file to another. The checkout's differ from the
// head's when the target branch edited the file too. The zero value maps each line to itself.
type lineMap []lcs.Diff

func newLineMap(from, to []byte) lineMap {
	return lcs.DiffLines(splitLines(from), splitLines(to))
}

func splitLines(content []byte) []string {
	return strings.Split(strings.ReplaceAll(string(content), "\r\n", "\n"), "\n")
}

// move returns a line's number in the other version. For a line that is not there, it returns the
// one before the gap, and false.
func (m lineMap) move(line int) (int, bool) {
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
