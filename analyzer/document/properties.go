package document

import (
	"strings"

	"github.com/magiconair/properties"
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
			return &SyntaxError{Span: line.Span(0, len(line.Text)), Message: `\u is not followed by four hexadecimal digits; write \\ for a backslash`}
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
	loader := properties.Loader{Encoding: properties.ISO_8859_1, DisableExpansion: true}
	loaded, err := loader.LoadBytes([]byte("key=" + written))
	if err != nil {
		return "", err
	}
	value, _ := loaded.Get("key")
	return value, nil
}
