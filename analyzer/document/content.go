package document

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// origin is where a scalar is written in the text that was parsed, which may itself be a string's content.
type origin struct {
	source   *masked
	from, to int32
}

// Content returns a scalar's decoded text as a view, so that what is parsed from it has true positions
// in the file, through quotes, escapes, indentation and folding.
func (n *Node) Content() *View {
	source, from, to := n.origin.source, int(n.origin.from), int(n.origin.to)
	if source == nil {
		source, from, to = &masked{View: n.Span.File.View()}, n.Span.Start, n.Span.End
	}
	a := aligner{source: source, rewrite: source.Rewrite(), at: from, end: to}
	if from < to {
		switch first := source.Text[from]; first {
		case '"', '\'':
			a.quote, a.at, a.end = first, from+1, max(from+1, to-1)
		case '|', '>':
			header, _ := endOfLine(source.Text, from)
			a.at = min(header, to)
		}
	}
	a.align(n.Text)
	return a.rewrite.View()
}

func (a *aligner) align(rest string) {
	for rest != "" {
		written, decoded := a.step(a.source.Text[a.at:a.end], rest)
		a.rewrite.Replace(a.at, a.at+written, rest[:decoded])
		a.at, rest = a.at+written, rest[decoded:]
	}
}

// aligner matches the text that a library decoded with how it is written, so no escape is decoded twice.
type aligner struct {
	source  *masked
	rewrite *Rewrite
	quote   byte
	at, end int
}

// step returns how many bytes of each text stand for each other next.
func (a *aligner) step(written, decoded string) (int, int) {
	_, character := utf8.DecodeRuneInString(decoded)
	if written == "" {
		return 0, len(decoded)
	}
	if mask, expression := a.source.expressionAt(written); mask > 0 && strings.HasPrefix(decoded, expression) {
		return mask, len(expression)
	}
	switch first := written[0]; {
	case first == '\\' && a.quote == '"':
		if strings.HasPrefix(written[1:], "\n") || strings.HasPrefix(written[1:], "\r") {
			return skipAny(written, 1, yamlBlanks), 0
		}
		return min(escapeLength(written, character), len(written)), character
	case first == '\'' && a.quote == '\'':
		return min(2, len(written)), character
	case first == decoded[0]:
		same := 1
		for same < min(len(written), len(decoded)) && written[same] == decoded[same] && written[same] != '\\' && written[same] != '\'' {
			same++
		}
		return same, same
	case decoded[0] == '{' && (strings.HasPrefix(written, "${") || strings.HasPrefix(written, "%{")):
		// This is the second mark of Terraform's $${.
		return 1, 0
	case first == '\n' && decoded[0] == ' ':
		return 1, 1
	case strings.IndexByte(yamlBlanks, first) >= 0:
		return 1, 0
	case strings.IndexByte(yamlBlanks, decoded[0]) >= 0:
		return 0, 1
	}
	return 1, character
}

// escapeLength measures an escape of JSON or YAML that stands for a character of this many bytes.
func escapeLength(written string, character int) int {
	switch {
	case strings.HasPrefix(written, `\u`) && character == utf8.UTFMax:
		return len(`\ud83d\ude00`)
	case strings.HasPrefix(written, `\u`):
		return len(`\u00e9`)
	case strings.HasPrefix(written, `\U`):
		return len(`\U0001f600`)
	case strings.HasPrefix(written, `\x`):
		return len(`\xe9`)
	}
	return len(`\n`)
}

// expressionAt returns the length of the mask that a text starts with, or 0, and what it hides.
func (m *masked) expressionAt(text string) (length int, expression string) {
	rest, opens := strings.CutPrefix(text, maskOpen)
	if !opens {
		return 0, ""
	}
	number, _, closes := strings.Cut(rest, maskClose)
	index, err := strconv.Atoi(number)
	if !closes || err != nil || index < 0 || index >= len(m.expressions) {
		return 0, ""
	}
	return len(maskOpen) + len(number) + len(maskClose), strings.ReplaceAll(m.expressions[index], "\n", " ")
}
