package rules

import "strings"

// maxAliasesToCompare bounds the search for a misspelt alias, which is quadratic. Past it a typo is
// still reported, as an alias with no type and a block that is not listed.
const maxAliasesToCompare = 100

// slips returns how many typing mistakes lie between two names, if they are few enough for one to mean the other.
// Case, punctuation, the order of two words and a unit's suffix count for nothing.
func slips(written, meant string, limit int) (count int, near bool) {
	if max(len(written)-len(meant), len(meant)-len(written)) > 4 {
		return 0, false
	}
	if swapsWords(written, meant) || strings.TrimSuffix(written, ".ms") == strings.TrimSuffix(meant, ".ms") {
		return 0, true
	}
	var left, right [96]byte
	a, b := letters(left[:0], written), letters(right[:0], meant)
	// A short name has too many neighbours that are words of their own.
	for count = range min(limit, (len(b)+2)/6) + 1 {
		if withinEdits(a, b, count) {
			return count, true
		}
	}
	return 0, false
}

func isNear(written, meant string) bool {
	_, near := slips(written, meant, 2)
	return near
}

// nearest keeps the best of the names that it is offered, and the first of equals.
type nearest struct {
	written string
	limit   int
	name    string
	slips   int
	// rivalled tells that another name is near too.
	rivalled bool
}

func (n *nearest) offer(name string) {
	count, near := slips(n.written, name, n.limit)
	if !near || name == n.name {
		return
	}
	n.rivalled = n.name != ""
	if n.name == "" || count < n.slips {
		n.name, n.slips = name, count
	}
}

// isSure tells whether the best name is the only one that can have been meant. Two slips turn
// include into exclude, and min into max.
func (n *nearest) isSure() bool { return !n.rivalled && n.slips <= 1 }

// lacksOneWord tells whether a dotted name is another with one of its words left out.
func lacksOneWord(written, meant string) bool {
	for start := 0; start <= len(written)+1 && len(meant) > len(written); {
		word, rest, more := strings.Cut(meant[start:], ".")
		if !more {
			return meant[:len(meant)-len(word)] == written+"."
		}
		if strings.HasPrefix(written, meant[:start]) && written[start:] == rest {
			return true
		}
		start += len(word) + 1
	}
	return false
}

func swapsWords(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	first, second, found := strings.Cut(a, ".")
	return found && strings.HasPrefix(b, second) && b[len(second)] == '.' && strings.HasSuffix(b, first)
}

func letters(to []byte, name string) []byte {
	for _, c := range []byte(name) {
		switch {
		case 'A' <= c && c <= 'Z':
			to = append(to, c-'A'+'a')
		case c != '.' && c != '_' && c != '-' && c != ' ':
			to = append(to, c)
		}
	}
	return to
}

// withinEdits counts an insertion, a deletion, a change or a swap of neighbours as one edit.
func withinEdits(a, b []byte, edits int) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 0 || len(b) == 0 {
		return len(a)+len(b) <= edits
	}
	if edits--; edits < 0 {
		return false
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return swapped && withinEdits(a[2:], b[2:], edits) ||
		withinEdits(a[1:], b[1:], edits) || withinEdits(a[1:], b, edits) || withinEdits(a, b[1:], edits)
}
