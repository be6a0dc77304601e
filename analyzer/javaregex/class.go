package javaregex

// class parses what follows an opening bracket.
func (p *parser) class() charSet {
	negated := p.accept('^')
	set := p.classBody()
	p.pos++
	if negated {
		return set.complement()
	}
	return set
}

// classBody stops at the closing bracket. A bracket that comes first is a member.
func (p *parser) classBody() charSet {
	p.descend()
	defer func() { p.depth-- }()
	var members charSet
	for first := true; first || p.peek() != ']'; first = false {
		switch {
		case p.peek() == endOfPattern:
			p.fail("Unclosed character class")
		case p.accept('['):
			members = append(members, p.class()...)
		case p.peek() == '&' && p.peekAt(1) == '&':
			if first {
				p.giveUp()
			}
			p.pos += 2
			return members.union(nil).intersect(p.intersected())
		default:
			members = append(members, p.classMember()...)
		}
	}
	return members.union(nil)
}

// intersected parses the right side of &&. Java versions disagree on what an empty side
// means, and on nested classes that other members follow.
func (p *parser) intersected() charSet {
	if c := p.peek(); c == ']' || c == '&' {
		p.giveUp()
	}
	if p.peek() != '[' {
		return p.classBody()
	}
	var set charSet
	for p.accept('[') {
		set = set.union(p.class())
	}
	if p.peek() == '&' && p.peekAt(1) == '&' {
		p.pos += 2
		p.descend()
		defer func() { p.depth-- }()
		return set.intersect(p.intersected())
	}
	if p.peek() != ']' {
		p.giveUp()
	}
	return set
}

func (p *parser) classMember() charSet {
	first := p.read()
	if first == '\\' {
		// Before a hyphen, \v keeps its old meaning of a vertical tab.
		if p.peek() != 'v' || p.peekAt(1) != '-' {
			if set, ok := p.classEscape(); ok {
				return set
			}
		}
		first = p.escapedCharacter(p.read())
	}
	if first == endOfPattern {
		p.fail("Unclosed character class")
	}
	if p.peek() != '-' || p.peekAt(1) == '[' || p.peekAt(1) == ']' {
		return p.cased(single(first))
	}
	p.pos++
	last := p.rangeEnd()
	if last < first {
		p.fail("Illegal character range")
	}
	return p.cased(charSet{{first, last}})
}

// rangeEnd is negative where a range ends in no single character.
func (p *parser) rangeEnd() rune {
	if !p.accept('\\') {
		return p.read()
	}
	c := p.read()
	if _, isClass := shorthand(c); isClass && c != 'v' {
		return -1
	}
	return p.escapedCharacter(c)
}
