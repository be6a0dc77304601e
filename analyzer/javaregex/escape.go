package javaregex

import (
	"strings"
	"unicode"
	"unicode/utf16"
)

const illegalEscape = "Illegal/unsupported escape sequence"

// escape parses what follows a backslash outside a character class.
func (p *parser) escape() *node {
	if set, ok := p.classEscape(); ok {
		return &node{set: set}
	}
	c := p.read()
	switch c {
	case '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return p.numberedReference(int(c - '0'))
	case 'k':
		return p.namedReference()
	case 'A', 'G': // there is never a previous match for \G to follow
		return plainAnchor(`\A`)
	case 'z':
		return plainAnchor(`\z`)
	case 'Z':
		return (p.flags &^ multiline).dollar()
	case 'b', 'B':
		if p.peek() == '{' && p.peekAt(1) == 'g' {
			p.giveUp()
		}
		p.asciiOnly = true // other letters were word characters until Java 19
		return plainAnchor(`\` + string(c))
	case 'R':
		p.lineBreak = true
		return &node{set: ranges(verticalSpace)}
	case 'X':
		p.giveUp()
	case endOfPattern:
		p.pos--
		p.fail("Unescaped trailing backslash")
	}
	return &node{set: p.cased(single(p.escapedCharacter(c)))}
}

// escapedCharacter parses the rest of an escape that starts with c and stands for one character.
func (p *parser) escapedCharacter(c rune) rune {
	if i := strings.IndexRune("aefnrtv", c); i >= 0 {
		return rune("\a\x1b\f\n\r\t\v"[i])
	}
	switch c {
	case '0':
		return p.octal()
	case 'x':
		return p.hexadecimal()
	case 'u':
		return p.hexDigits(4, "Illegal Unicode escape sequence")
	case 'c':
		if p.peek() == endOfPattern {
			p.fail("Illegal control escape sequence")
		}
		return p.wholeCharacter(p.read() ^ 0x40)
	case 'N':
		if p.peek() == '{' {
			p.giveUp()
		}
		p.pos++
		p.fail("Illegal character name escape sequence")
	}
	if isAlphanumeric(c) {
		p.fail(illegalEscape)
	}
	return c
}

func (p *parser) octal() rune {
	isOctal := func(c rune) bool { return '0' <= c && c <= '7' }
	first := p.read()
	if !isOctal(first) {
		p.fail("Illegal octal escape sequence")
	}
	value := first - '0'
	for digits := 1; digits < 3 && isOctal(p.peek()) && value < 0o40; digits++ {
		value = value*8 + p.read() - '0'
	}
	return value
}

func (p *parser) hexadecimal() rune {
	if p.peek() != '{' || hexValue(p.peekAt(1)) < 0 {
		return p.hexDigits(2, "Illegal hexadecimal escape sequence")
	}
	p.pos++
	var value rune
	for hexValue(p.peek()) >= 0 {
		if value = value*16 + hexValue(p.read()); value > unicode.MaxRune {
			p.fail("Hexadecimal codepoint is too big")
		}
	}
	p.expect('}', "Unclosed hexadecimal escape sequence")
	return p.wholeCharacter(value)
}

func (p *parser) hexDigits(count int, otherwise string) rune {
	var value rune
	for range count {
		digit := hexValue(p.read())
		if digit < 0 {
			p.fail(otherwise)
		}
		value = value*16 + digit
	}
	return p.wholeCharacter(value)
}

// wholeCharacter gives up on half of a surrogate pair, which Go's strings cannot hold.
func (p *parser) wholeCharacter(c rune) rune {
	if utf16.IsSurrogate(c) {
		p.giveUp()
	}
	return c
}

// hexValue is negative for anything but a hexadecimal digit.
func hexValue(c rune) rune {
	return rune(max(strings.IndexRune("0123456789abcdef", c), strings.IndexRune("0123456789ABCDEF", c)))
}
