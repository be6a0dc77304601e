package javaregex

import (
	"fmt"
	"strconv"
)

// group parses what follows an opening parenthesis. It returns nil for (?flags).
func (p *parser) group() *node {
	outer := p.flags
	p.descend()
	n := p.groupBody()
	p.depth--
	if n != nil {
		p.expect(')', "Unclosed group")
		p.flags = outer
	}
	return n
}

func (p *parser) groupBody() *node {
	if !p.accept('?') {
		return p.capture()
	}
	switch c := p.read(); c {
	case '=', '!':
		return p.committed(lookAround, "(?"+string(c))
	case '>':
		return p.committed(atomicGroup, "")
	case '<':
		if next := p.peek(); next == '=' || next == '!' {
			return p.lookBehind()
		}
		return p.namedCapture()
	case '$', '@':
		p.fail("Unknown group type")
	}
	p.pos--
	p.inlineFlags()
	if p.accept(')') {
		return nil
	}
	p.expect(':', "Unknown inline modifier")
	return p.alternation()
}

func (p *parser) capture() *node {
	index := len(p.groups)
	p.groups = append(p.groups, group{})
	n := wrap(capture, p.alternation())
	p.groups[index].closed = true
	return n
}

func (p *parser) namedCapture() *node {
	name := p.groupName()
	if p.names[name] != 0 {
		p.fail("Named capturing group <" + name + "> is already defined")
	}
	if p.names == nil {
		p.names = map[string]int{}
	}
	p.names[name] = len(p.groups) + 1
	return p.capture()
}

func (p *parser) groupName() string {
	start := p.pos
	if !isLetter(p.read()) {
		p.fail("capturing group name does not start with a Latin letter")
	}
	for isAlphanumeric(p.peek()) {
		p.pos++
	}
	p.expect('>', "named capturing group is missing trailing '>'")
	return string(p.text[start : p.pos-1])
}

// committed parses a group that is never backtracked into.
func (p *parser) committed(k kind, opening string) *node {
	firstGroup := len(p.groups)
	n := wrap(k, p.alternation())
	n.syntax = opening
	p.distrustGroups(firstGroup)
	return n
}

func (p *parser) lookBehind() *node {
	n := p.committed(lookAround, "(?<"+string(p.read()))
	body := n.children[0]
	if body.consumes(hasNoObviousLength) {
		p.fail("Look-behind group does not have an obvious maximum length")
	}
	// Java adds up unbounded lengths with overflow, and matches forwards where regexp2 goes backwards.
	if body.consumes(func(n *node) bool { return n.kind == atomicGroup || n.max == unbounded }) {
		p.unsupported = true
	}
	p.asciiOnly = true // Java measures the distance in UTF-16 units
	return n
}

func hasNoObviousLength(n *node) bool {
	if n.kind == repetition && !n.isOptional() {
		body := n.children[0]
		return body.kind != atomicGroup && body.consumes((*node).isChoice)
	}
	return n.kind == backReference
}

// numberedReference takes as many digits as still name a group that has been opened.
func (p *parser) numberedReference(number int) *node {
	for isDigit(p.peek()) && number*10+int(p.peek()-'0') <= len(p.groups) {
		number = number*10 + int(p.read()-'0')
	}
	return p.reference(number)
}

func (p *parser) namedReference() *node {
	p.expect('<', `\k is not followed by '<' for named capturing group`)
	name := p.groupName()
	if p.names[name] == 0 {
		p.fail(fmt.Sprintf("named capturing group <%s> does not exist", name))
	}
	return p.reference(p.names[name])
}

func (p *parser) reference(number int) *node {
	if number <= len(p.groups) && p.groups[number-1].closed {
		p.groups[number-1].referenced = true
	} else {
		p.unsupported = true
	}
	opening := "(?:"
	if p.flags.has(ignoreCase) {
		opening, p.asciiOnly = "(?i:", true
	}
	return &node{kind: backReference, syntax: opening + `\` + strconv.Itoa(number) + ")"}
}
