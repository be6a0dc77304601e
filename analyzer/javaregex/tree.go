package javaregex

import "slices"

// tree is a parsed pattern, with what the parser learned about how far it can be trusted.
type tree struct {
	root   *node
	groups []group // group n is at n-1
	names  map[string]int

	unsupported bool // Java accepts it, or may, but it cannot be evaluated
	asciiOnly   bool // beyond ASCII the answer depends on the JVM's version
	lineAnchors bool // has an anchor that looks for line terminators
	partialSets bool // its sets are right for ASCII only, so they cannot be listed
	lineBreak   bool // has \R, which Java splits at CR LF in some positions only
}

type group struct {
	closed bool
	// unreliable is set where Java's capture can differ from that of other engines,
	// mostly because Java keeps it after backtracking out of the group.
	unreliable bool
	referenced bool
}

type kind uint8

const (
	character kind = iota
	sequence
	alternation
	capture
	repetition
	atomicGroup
	lookAround
	anchor
	backReference
)

const unbounded = -1

// node has every flag already applied, so that it means the same wherever it stands.
type node struct {
	kind     kind
	children []*node

	set      charSet // character
	dot      bool    // character: written as an unescaped dot
	min, max int     // repetition
	lazy     bool    // repetition
	syntax   string  // lookAround: its opening; anchor and backReference: all of it, for regexp2
	oneLine  string  // anchor: the same for Go's regexp, on text with no line terminator
}

func wrap(k kind, child *node) *node { return &node{kind: k, children: []*node{child}} }

// contains reports whether test holds for n or a node within it.
func (n *node) contains(test func(*node) bool) bool {
	return test(n) || slices.ContainsFunc(n.children, func(c *node) bool { return c.contains(test) })
}

// consumes is contains without the insides of look-arounds.
func (n *node) consumes(test func(*node) bool) bool {
	if n.kind == lookAround {
		return false
	}
	return test(n) || slices.ContainsFunc(n.children, func(c *node) bool { return c.consumes(test) })
}

// nullable reports whether n might match without consuming anything.
func (n *node) nullable() bool {
	switch n.kind {
	case character:
		return false
	case anchor, lookAround, backReference:
		return true
	case alternation:
		return slices.ContainsFunc(n.children, (*node).nullable)
	case repetition:
		return n.min == 0 || n.children[0].nullable()
	default:
		return !slices.ContainsFunc(n.children, func(c *node) bool { return !c.nullable() })
	}
}

func (n *node) isChoice() bool {
	return n.kind == alternation || n.kind == repetition && n.min != n.max
}

func (n *node) isAssertion() bool { return n.kind == anchor || n.kind == lookAround }

func (n *node) isOptional() bool { return n.kind == repetition && n.min == 0 && n.max == 1 }

// isEmptyLoop marks where engines disagree on when to stop repeating.
func (n *node) isEmptyLoop() bool {
	return n.kind == repetition && !n.isOptional() && n.children[0].nullable()
}

func (n *node) needsBacktracking() bool {
	return n.kind == atomicGroup || n.kind == lookAround || n.kind == backReference ||
		n.kind == anchor && n.oneLine == ""
}
