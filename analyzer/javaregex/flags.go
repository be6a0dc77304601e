package javaregex

type flags uint8

const (
	ignoreCase flags = 1 << iota
	multiline
	dotAll
	unixLines
	unicodeCase
	unicodeClasses
)

const lineTerminators = "\n\r\u0085\u2028\u2029"

func (f flags) has(wanted flags) bool { return f&wanted == wanted }

// inlineFlags reads the letters of (?i-s) and applies them.
func (p *parser) inlineFlags() {
	for enable := true; ; p.pos++ {
		c := p.peek()
		flag := flagNamed(c)
		switch {
		case c == '-' && enable:
			enable = false
		case c == 'x' || c == 'c': // comments and canonical equivalence change how the rest is read
			p.giveUp()
		case flag == 0:
			p.partialSets = p.partialSets || p.flags&(unicodeCase|unicodeClasses) != 0
			return
		case enable:
			p.flags |= flag
		default:
			p.flags &^= flag
		}
	}
}

func flagNamed(letter rune) flags {
	switch letter {
	case 'i':
		return ignoreCase
	case 'm':
		return multiline
	case 's':
		return dotAll
	case 'd':
		return unixLines
	case 'u':
		return unicodeCase
	case 'U':
		return unicodeClasses | unicodeCase
	}
	return 0
}

// cased applies the case flags to characters that the pattern spells out.
func (p *parser) cased(set charSet) charSet {
	if !p.flags.has(ignoreCase) {
		return set
	}
	if p.flags.has(unicodeCase) && isBeyondASCII(set[len(set)-1].last) {
		p.unsupported = true // some of these fold to ASCII letters
	}
	return set.withBothCases()
}

func (f flags) dot() charSet {
	switch {
	case f.has(dotAll):
		return charSet{}.complement()
	case f.has(unixLines):
		return single('\n').complement()
	}
	return ranges("\n\n\r\r\u0085\u0085\u2028\u2029").complement()
}

const notWithinCRLF = `(?!(?<=\r)\n)`

// terminator returns regexp2 syntax for one line terminator, and for a position that may adjoin one.
func (f flags) terminator() (class, position string) {
	if f.has(unixLines) {
		return `\n`, ""
	}
	return "[" + lineTerminators + "]", notWithinCRLF
}

func plainAnchor(syntax string) *node {
	return &node{kind: anchor, syntax: syntax, oneLine: syntax}
}

func (f flags) caret() *node {
	if !f.has(multiline) {
		return plainAnchor(`\A`)
	}
	// No line starts at the end of the text, even of empty text, which Go's regexp cannot say.
	class, position := f.terminator()
	return &node{kind: anchor, syntax: `(?!\z)(?:\A|(?<=` + class + `)` + position + `)`}
}

func (f flags) dollar() *node {
	class, position := f.terminator()
	ahead := class
	switch {
	case f.has(multiline):
	case f.has(unixLines):
		ahead += `\z`
	default:
		ahead = `(?:\r\n|` + class + `)\z`
	}
	return &node{kind: anchor, syntax: `(?:\z|(?=` + ahead + `)` + position + `)`, oneLine: `\z`}
}
