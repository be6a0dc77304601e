package javaregex

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"unicode/utf8"
)

type parser struct {
	scanner
	tree
	flags flags
	depth int
}

// parse returns a *SyntaxError, worded as Java words it, or ErrUnknown if it cannot tell.
func parse(source string, initial flags) (parsed *tree, err error) {
	if len(source) > MaxPatternLength || !utf8.ValidString(source) {
		return nil, ErrUnknown
	}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case stop:
			err = r.err
		default:
			panic(r)
		}
	}()
	p := parser{scanner: scanner{text: []rune(expandQuotes(source))}, flags: initial}
	p.root = p.alternation()
	if p.peek() == ')' {
		p.fail("Unmatched closing ')'")
	}
	result := p.tree
	result.lineAnchors = p.root.contains(func(n *node) bool { return n.kind == anchor && n.syntax != n.oneLine })
	if slices.ContainsFunc(p.groups, func(g group) bool { return g.referenced && g.unreliable }) {
		result.unsupported = true
	}
	return &result, nil
}

func (p *parser) descend() {
	if p.depth++; p.depth > MaxNesting {
		p.giveUp()
	}
}

func (p *parser) alternation() *node {
	branches := []*node{p.sequence()}
	for p.accept('|') {
		branches = append(branches, p.sequence())
	}
	if len(branches) == 1 {
		return branches[0]
	}
	return &node{kind: alternation, children: branches}
}

func (p *parser) sequence() *node {
	n := &node{kind: sequence}
	for c := p.peek(); c != '|' && c != ')' && c != endOfPattern; c = p.peek() {
		firstGroup := len(p.groups)
		if item := p.atom(); item != nil {
			n.children = append(n.children, p.quantified(item, firstGroup))
		}
	}
	return n
}

// atom returns nil for a group that only sets flags.
func (p *parser) atom() *node {
	if p.peek() == '{' {
		return &node{kind: sequence} // Java lets {n} repeat nothing
	}
	c := p.read()
	switch c {
	case '(':
		return p.group()
	case '[':
		return &node{set: p.class()}
	case '\\':
		return p.escape()
	case '^':
		return p.flags.caret()
	case '$':
		return p.flags.dollar()
	case '.':
		return &node{set: p.flags.dot(), dot: true}
	case '?', '*', '+':
		p.fail(fmt.Sprintf("Dangling meta character '%c'", c))
	}
	if c < utf8.RuneSelf && !p.flags.has(ignoreCase) {
		return &plainCharacters()[c]
	}
	return &node{set: p.cased(single(c))}
}

// plainCharacters are shared, since most patterns are lists of names and consist of little else.
var plainCharacters = sync.OnceValue(func() []node {
	nodes := make([]node, utf8.RuneSelf)
	for c := range nodes {
		nodes[c].set = single(rune(c))
	}
	return nodes
})

// quantified applies any quantifier that follows item, whose groups start at firstGroup.
func (p *parser) quantified(item *node, firstGroup int) *node {
	least, most, found := p.quantifier()
	if !found {
		return item
	}
	n := wrap(repetition, item)
	n.min, n.max, n.lazy = least, most, p.accept('?')
	p.vetRepetition(n, firstGroup)
	if !n.lazy && p.accept('+') {
		// Java also commits to each round, not only to the repetition as a whole.
		n.children[0] = wrap(atomicGroup, item)
		p.distrustGroups(firstGroup)
		return wrap(atomicGroup, n)
	}
	return n
}

func (p *parser) quantifier() (least, most int, found bool) {
	switch {
	case p.accept('?'):
		return 0, 1, true
	case p.accept('*'):
		return 0, unbounded, true
	case p.accept('+'):
		return 1, unbounded, true
	case p.accept('{'):
		least, most = p.bounds()
		return least, most, true
	}
	return 0, 0, false
}

func (p *parser) bounds() (least, most int) {
	if !isDigit(p.peek()) {
		p.pos++
		p.fail("Illegal repetition")
	}
	least = p.count()
	most = least
	if p.accept(',') {
		if p.accept('}') {
			return least, unbounded
		}
		most = p.count()
	}
	p.expect('}', "Unclosed counted closure")
	if most < least {
		p.fail("Illegal repetition range")
	}
	return least, most
}

func (p *parser) count() int {
	var n int64
	for isDigit(p.peek()) {
		if n = n*10 + int64(p.read()-'0'); n > math.MaxInt32 {
			p.fail("Illegal repetition range")
		}
	}
	return int(n)
}

// vetRepetition notes where Java's loops behave unlike those of our engines.
func (p *parser) vetRepetition(n *node, firstGroup int) {
	body := n.children[0]
	if n.rounds() > MaxRepetition {
		p.unsupported = true
	}
	if n.isEmptyLoop() {
		p.distrustGroups(firstGroup)
		// Java leaves a loop at its first empty round, even short of the minimum.
		p.unsupported = p.unsupported || n.min > 1 && body.consumes((*node).isChoice)
	}
	if n.isOptional() {
		return
	}
	// A repeated group with no choice in it is matched without undoing the groups inside it.
	if !body.consumes((*node).isChoice) {
		if body.kind == capture {
			firstGroup++
		}
		p.distrustGroups(firstGroup)
	}
}

func (p *parser) distrustGroups(from int) {
	for i := from; i < len(p.groups); i++ {
		p.groups[i].unreliable = true
	}
}
