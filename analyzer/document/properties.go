package document

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/magiconair/properties"
	"golang.org/x/text/encoding/charmap"
)

const propertiesBlanks = " \t\f"

// parseProperties reads as java.util.Properties.load(InputStream) does, so in ISO-8859-1. The
// library has no positions and mishandles continuations, so it only decodes keys and values.
func parseProperties(source *masked, doc *Document) *SyntaxError {
	root := &Node{Kind: Map, Span: source.Span(0, len(source.Text))}
	for at := 0; at < len(source.Text); {
		var line *View
		if line, at = logicalLine(source.View, at); line == nil {
			continue
		}
		keyEnd, valueStart := splitProperty(line.Text)
		key, keyErr := decodeProperty(source, line.Text[:keyEnd])
		value, valueErr := decodeProperty(source, line.Text[valueStart:])
		if keyErr != nil || valueErr != nil {
			return &SyntaxError{Span: malformedEscape(line), Message: `\u is not followed by four hexadecimal digits; write \\ for a backslash`}
		}
		root.Entries = append(root.Entries, Entry{key, line.Span(0, keyEnd), &Node{Text: value, Span: line.Span(valueStart, len(line.Text))}})
	}
	doc.Roots = []*Node{root}
	return nil
}

// logicalLine joins continued lines, as Properties.LineReader does. It is nil for a blank or a comment.
func logicalLine(view *View, at int) (line *View, next int) {
	text, joined := view.Text, view.Rewrite()
	for {
		at = len(text) - len(strings.TrimLeft(text[at:], propertiesBlanks))
		end, next := endOfLine(text, at)
		physical := text[at:end]
		if joined.text.Len() == 0 && (physical == "" || physical[0] == '#' || physical[0] == '!') {
			return nil, next
		}
		if backslashes := len(physical) - len(strings.TrimRight(physical, `\`)); backslashes%2 == 0 {
			joined.Keep(at, end)
			return joined.View(), next
		}
		joined.Keep(at, end-1)
		if joined.text.Len() == 0 && end >= len(text)-1 {
			// To Java, a lone backslash that ends the file is an entry with no key.
			joined.pieces = []piece{{from: at, to: at}}
			return joined.View(), next
		}
		at = next
	}
}

func endOfLine(text string, start int) (end, next int) {
	length := strings.IndexAny(text[start:], "\r\n")
	if length < 0 {
		return len(text), len(text)
	}
	end = start + length
	if strings.HasPrefix(text[end:], "\r\n") {
		return end, end + 2
	}
	return end, end + 1
}

func splitProperty(line string) (keyEnd, valueStart int) {
	for keyEnd < len(line) && strings.IndexByte("=:"+propertiesBlanks, line[keyEnd]) < 0 {
		if line[keyEnd] == '\\' {
			keyEnd++
		}
		keyEnd++
	}
	keyEnd = min(keyEnd, len(line))
	rest := strings.TrimLeft(line[keyEnd:], propertiesBlanks)
	if rest != "" && (rest[0] == '=' || rest[0] == ':') {
		rest = strings.TrimLeft(rest[1:], propertiesBlanks)
	}
	return keyEnd, len(line) - len(rest)
}

func decodeProperty(source *masked, written string) (string, error) {
	written = source.restore(written)
	if !strings.ContainsFunc(written, func(r rune) bool { return r == '\\' || r > '~' }) {
		return written, nil
	}
	written, _ = charmap.ISO8859_1.NewDecoder().String(written) // every byte is a character
	loader := properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}
	loaded, err := loader.LoadBytes([]byte("key=" + propertyEscapes().ReplaceAllStringFunc(written, joinSurrogates)))
	if err != nil {
		return "", err
	}
	value, _ := loaded.Get("key")
	return value, nil
}

// propertyEscapes finds each escape, taking a surrogate pair as one and a malformed one as just \u.
var propertyEscapes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}|\\u[[:xdigit:]]{4}|\\.`)
})

// joinSurrogates decodes a pair, whose halves the library would each replace.
func joinSurrogates(escape string) string {
	if len(escape) != len(`\ud83d\ude00`) {
		return escape
	}
	high, _ := strconv.ParseUint(escape[2:6], 16, 16)
	low, _ := strconv.ParseUint(escape[8:], 16, 16)
	return string(utf16.DecodeRune(rune(high), rune(low)))
}

func malformedEscape(line *View) Span {
	for _, at := range propertyEscapes().FindAllStringIndex(line.Text, -1) {
		if line.Text[at[0]:at[1]] == `\u` {
			return line.Span(at[0], at[1])
		}
	}
	return line.Span(0, len(line.Text)) // it is inside a template's expression
}
