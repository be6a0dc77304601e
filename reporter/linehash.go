package reporter

import (
	"io/fs"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/connectlint/connectlint/analyzer/report"
)

// lineHasher gives the primaryLocationLineHash by which code scanning follows an alert. It must agree
// with fingerprints.ts in github/codeql-action, which warns of each result where it does not.
type lineHasher struct {
	files  fs.FS
	hashes map[string][]string
}

// at returns the hash of a line, or "" if the line cannot be read. An alert is valid without one.
func (h lineHasher) at(at report.Location) string {
	hashes, seen := h.hashes[at.File]
	if !seen && h.files != nil {
		if content, err := fs.ReadFile(h.files, at.File); err == nil {
			hashes = lineHashes(string(content))
		}
		h.hashes[at.File] = hashes
	}
	if index := max(at.Line, 1) - 1; index < len(hashes) {
		return hashes[index]
	}
	return ""
}

// lineHashes hashes, for each line, the 100 UTF-16 units that start there, not counting blanks.
func lineHashes(content string) []string {
	const window, base, endOfFile = 100, 37, "\uffff"
	content = strings.ReplaceAll(content, "\r\n", "\n")
	content = strings.NewReplacer("\r", "\n", " ", "", "\t", "").Replace(content) + endOfFile
	units := utf16.Encode([]rune(content))
	padded := append(units, make([]uint16, window)...)

	var hashes []string
	occurrences := map[uint64]int{}
	for start := range units {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var hash uint64
		for _, unit := range padded[start : start+window] {
			hash = hash*base + uint64(unit)
		}
		occurrences[hash]++
		hashes = append(hashes, strconv.FormatUint(hash, 16)+":"+strconv.Itoa(occurrences[hash]))
	}
	return hashes
}
