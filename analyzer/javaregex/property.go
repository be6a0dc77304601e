package javaregex

import (
	"strings"
	"sync"
	"unicode"
)

// Arguments for ranges.
const (
	digits        = "09"
	letters       = "azAZ"
	whiteSpace    = "\t\r  "
	verticalSpace = "\n\r\u0085\u0085\u2028\u2029"
)

// classEscape parses \d, \p{...} and their like, if one follows the backslash.
func (p *parser) classEscape() (charSet, bool) {
	switch {
	case p.accept('p'):
		return p.property(), true
	case p.accept('P'):
		return p.property().complement(), true
	}
	set, ok := shorthand(p.peek())
	if ok {
		p.pos++
	}
	return set, ok
}

func shorthand(letter rune) (charSet, bool) {
	var ends string
	switch letter {
	case 'd', 'D':
		ends = digits
	case 'w', 'W':
		ends = letters + digits + "__"
	case 's', 'S':
		ends = whiteSpace
	case 'h', 'H':
		ends = "\t\t  \u00a0\u00a0\u1680\u1680\u180e\u180e\u2000\u200a\u202f\u202f\u205f\u205f\u3000\u3000"
	case 'v', 'V':
		ends = verticalSpace
	default:
		return nil, false
	}
	if unicode.IsUpper(letter) {
		return ranges(ends).complement(), true
	}
	return ranges(ends), true
}

func (p *parser) property() charSet {
	name := p.propertyName()
	if p.flags.has(unicodeClasses) { // which renames and redefines the POSIX classes
		p.giveUp()
	}
	set, exact := posixClass(name)
	if !exact {
		set = p.unicodeProperty(name)
	}
	if !p.flags.has(ignoreCase) {
		return set
	}
	if strings.TrimPrefix(name, "Is") == "Lt" { // which then means any cased letter
		return ranges(letters)
	}
	return set.withBothCases()
}

func (p *parser) propertyName() string {
	if !p.accept('{') {
		if c := p.read(); c != endOfPattern {
			return string(c)
		}
		return ""
	}
	start := p.pos
	for c := p.read(); c != '}'; c = p.read() {
		if c == endOfPattern {
			p.fail("Unclosed character family")
		}
	}
	if p.pos == start+1 {
		p.fail("Empty character family")
	}
	return string(p.text[start : p.pos-1])
}

func posixClass(name string) (charSet, bool) {
	ends, ok := posixClasses()[name]
	return ranges(ends), ok
}

var posixClasses = sync.OnceValue(func() map[string]string {
	return map[string]string{
		"Lower": "az", "Upper": "AZ", "Alpha": letters, "Digit": digits, "Alnum": letters + digits,
		"Punct": "!/:@[`{~", "Graph": "!~", "Print": " ~", "Blank": "\t\t  ", "Space": whiteSpace,
		"Cntrl": "\x00\x1f\x7f\x7f", "XDigit": digits + "afAF", "ASCII": "\x00\x7f",
		"L1": "\x00\u00ff", "all": "\x00\U0010ffff",
	}
})

// unicodeProperty returns the ASCII members only: the others change with each Java version.
func (p *parser) unicodeProperty(name string) charSet {
	p.partialSets = true
	if ends, ok := asciiMembers()[name]; ok {
		return ranges(ends)
	}
	if category, ok := unicode.Categories[strings.TrimPrefix(name, "Is")]; ok {
		var set charSet
		for c := range rune(unicode.MaxASCII + 1) {
			if unicode.Is(category, c) {
				set = append(set, charRange{c, c})
			}
		}
		return set.union(nil)
	}
	// Scripts, blocks and binary properties are open lists.
	if strings.HasPrefix(name, "Is") || strings.HasPrefix(name, "In") ||
		strings.HasPrefix(name, "java") || strings.Contains(name, "=") {
		p.giveUp()
	}
	p.fail("Unknown character property name {" + name + "}")
	return nil
}

var asciiMembers = sync.OnceValue(func() map[string]string {
	return map[string]string{
		"LD": letters + digits, "IsLatin": letters, "IsAlphabetic": letters, "IsLetter": letters,
		"IsDigit": digits, "IsLowercase": "az", "IsUppercase": "AZ", "InBasicLatin": "\x00\x7f",
		"javaLowerCase": "az", "javaUpperCase": "AZ", "javaLetter": letters, "javaAlphabetic": letters,
		"javaDigit": digits, "javaLetterOrDigit": letters + digits, "javaSpaceChar": "  ",
		"javaWhitespace": whiteSpace + "\x1c\x1f", "javaISOControl": "\x00\x1f\x7f\x7f",
		"javaJavaIdentifierStart": letters + "$$__",
		"javaJavaIdentifierPart":  letters + digits + "$$__\x00\x08\x0e\x1b\x7f\x7f",
	}
})
