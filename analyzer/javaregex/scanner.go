package javaregex

import "strings"

const endOfPattern rune = -1

// scanner moves through a pattern in step with Java's, so that errors get Java's index.
type scanner struct {
	text []rune
	pos  int
}

// stop unwinds the parser with a *SyntaxError or ErrUnknown.
type stop struct{ err error }

func (s *scanner) fail(description string) {
	panic(stop{&SyntaxError{description, s.pos - 1}})
}

// giveUp is for syntax after which not even the pattern's validity can be judged.
func (s *scanner) giveUp() { panic(stop{ErrUnknown}) }

func (s *scanner) peekAt(offset int) rune {
	if s.pos+offset >= len(s.text) {
		return endOfPattern
	}
	return s.text[s.pos+offset]
}

func (s *scanner) peek() rune { return s.peekAt(0) }

func (s *scanner) read() rune {
	s.pos++
	return s.peekAt(-1)
}

func (s *scanner) accept(c rune) bool {
	if s.peek() != c {
		return false
	}
	s.pos++
	return true
}

func (s *scanner) expect(c rune, otherwise string) {
	if s.read() != c {
		s.fail(otherwise)
	}
}

func isDigit(c rune) bool        { return '0' <= c && c <= '9' }
func isLetter(c rune) bool       { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
func isAlphanumeric(c rune) bool { return isLetter(c) || isDigit(c) }
func isBeyondASCII(c rune) bool  { return c >= 0x80 }

// expandQuotes turns \Q...\E into escapes. Java does so before parsing, which is why a
// quantifier after \E repeats only the last character.
func expandQuotes(pattern string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(pattern, `\`)
		out.WriteString(before)
		switch {
		case !found:
			return out.String()
		case strings.HasPrefix(after, "Q"):
			var quoted string
			quoted, pattern, _ = strings.Cut(after[1:], `\E`)
			writeQuoted(&out, quoted)
		default:
			escaped := min(1, len(after))
			out.WriteString(`\` + after[:escaped])
			pattern = after[escaped:]
		}
	}
}

func writeQuoted(out *strings.Builder, quoted string) {
	for i, c := range quoted {
		switch {
		case i == 0 && isDigit(c):
			out.WriteString(`\x3`) // so that the digit cannot extend an escape before it
		case !isAlphanumeric(c) && !isBeyondASCII(c):
			out.WriteByte('\\')
		}
		out.WriteRune(c)
	}
}
