package javaregex

import (
	"fmt"
	"strings"
)

// translator spells a tree in the syntax that Go's regexp and regexp2 share. Classes are
// written out and groups are only numbered, so neither engine's dialect has any say.
type translator struct {
	strings.Builder
	oneLine bool // use the anchors of Go's regexp
}

func translate(root *node, search, oneLine bool) string {
	t := translator{oneLine: oneLine}
	if search {
		t.write(root)
	} else {
		t.enclose(`\A(?:`, root)
		t.WriteString(`\z`)
	}
	return t.String()
}

func (t *translator) write(n *node) {
	switch n.kind {
	case character:
		t.writeSet(n.set)
	case sequence:
		for _, child := range n.children {
			t.write(child)
		}
	case alternation:
		separator := "(?:"
		for _, child := range n.children {
			t.WriteString(separator)
			t.write(child)
			separator = "|"
		}
		t.WriteByte(')')
	case capture:
		t.enclose("(", n.children[0])
	case atomicGroup:
		// regexp2's optimiser wrongly merges a loop inside an atomic group with a loop, or the
		// search, around it. A capture stops that, and a named one is numbered after Java's.
		t.enclose("(?<atomic>(?>", n.children[0])
		t.WriteByte(')')
	case lookAround:
		t.enclose(n.syntax, n.children[0])
	case repetition:
		t.writeRepetition(n)
	case anchor, backReference:
		if t.oneLine {
			t.WriteString(n.oneLine)
		} else {
			t.WriteString(n.syntax)
		}
	}
}

func (t *translator) enclose(opening string, n *node) {
	t.WriteString(opening)
	t.write(n)
	t.WriteByte(')')
}

func (t *translator) writeRepetition(n *node) {
	t.enclose("(?:", n.children[0])
	if n.max == unbounded {
		fmt.Fprintf(t, "{%d,}", n.min)
	} else {
		fmt.Fprintf(t, "{%d,%d}", n.min, n.max)
	}
	if n.lazy {
		t.WriteByte('?')
	}
}

func (t *translator) writeSet(set charSet) {
	switch set.size() {
	case 0:
		t.WriteString(`[^\s\S]`)
	case 1:
		t.writeCharacter(set[0].first)
	default:
		t.WriteByte('[')
		for _, r := range set {
			t.writeCharacter(r.first)
			t.WriteByte('-')
			t.writeCharacter(r.last)
		}
		t.WriteByte(']')
	}
}

func (t *translator) writeCharacter(c rune) {
	if isAlphanumeric(c) {
		t.WriteRune(c)
	} else {
		fmt.Fprintf(t, `\x{%x}`, c)
	}
}
