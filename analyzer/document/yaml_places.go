package document

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

const yamlBlanks = " \t\r\n"

// yamlPlaces turns the library's lines and columns into offsets, and finds where scalars end.
type yamlPlaces struct {
	text       string
	lineStarts []int
	// The last answer is kept, so that a very long line is counted once.
	line, column, at int
}

func newYAMLPlaces(text string) *yamlPlaces {
	places := &yamlPlaces{text: text, lineStarts: []int{0}}
	var repaired []byte
	for at, char := range text {
		switch char {
		case '\r':
			if !strings.HasPrefix(text[at:], "\r\n") {
				places.lineStarts = append(places.lineStarts, at+1)
			}
		case '\n', '\u0085', '\u2028', '\u2029':
			places.lineStarts = append(places.lineStarts, at+utf8.RuneLen(char))
		case utf8.RuneError:
			// The library refuses a whole file for one Latin-1 letter in a comment.
			if repaired == nil {
				repaired = []byte(text)
			}
			if !strings.HasPrefix(text[at:], "\ufffd") {
				repaired[at] = '?'
			}
		}
	}
	if repaired != nil {
		places.text = string(repaired)
	}
	return places
}

func (p *yamlPlaces) offset(line, column int) int {
	if line > len(p.lineStarts) {
		return len(p.text)
	}
	if line != p.line || column < p.column {
		p.line, p.column, p.at = line, 1, p.lineStarts[max(line, 1)-1]
	}
	for ; p.column < column && p.at < len(p.text); p.column++ {
		_, size := utf8.DecodeRuneInString(p.text[p.at:])
		p.at += size
	}
	return p.at
}

// scalar returns the range of a scalar that starts at this offset, without its anchor and tag.
func (p *yamlPlaces) scalar(start int, parsed *yaml.Node) (int, int) {
	text := p.text
	for start < len(text) && (text[start] == '&' || text[start] == '!') && parsed.Value != "" {
		start = skipAny(text, start+max(strings.IndexAny(text[start:], yamlBlanks), 1), yamlBlanks)
	}
	switch {
	case parsed.Style&yaml.DoubleQuotedStyle != 0:
		return start, endOfQuoted(text, start)
	case parsed.Style&yaml.SingleQuotedStyle != 0:
		return start, endOfSingleQuoted(text, start)
	case parsed.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		header, _ := endOfLine(text, start)
		return start, endOfFolded(text, header, parsed.Value)
	case strings.HasPrefix(text[start:], parsed.Value):
		return start, start + len(parsed.Value)
	}
	return start, endOfFolded(text, start, parsed.Value)
}

func endOfSingleQuoted(text string, start int) int {
	for at := start + 1; at < len(text); at++ {
		if text[at] == '\'' {
			if at++; at == len(text) || text[at] != '\'' {
				return at
			}
		}
	}
	return len(text)
}

// endOfFolded finds the end of a value that differs from its text only in white space.
func endOfFolded(text string, at int, value string) int {
	for i := range len(value) {
		if strings.IndexByte(yamlBlanks, value[i]) < 0 {
			at = min(skipAny(text, at, yamlBlanks)+1, len(text))
		}
	}
	return at
}

func skipAny(text string, at int, characters string) int {
	return len(text) - len(strings.TrimLeft(text[at:], characters))
}
