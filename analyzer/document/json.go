package document

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"
)

func parseJSON(source *masked, doc *Document) *SyntaxError {
	view, values, err := outlineJSON(source.View)
	if err != nil {
		return err
	}
	source.View = view
	// hujson wants a line break after a closing comment.
	data := append([]byte(view.Text), '\n')
	for i, value := range values {
		if i == len(values)-1 {
			value.End = len(data)
		}
		reader := jsonReader{source: source, view: view, offset: value.Start, doc: doc}
		parsed, err := hujson.Parse(data[value.Start:value.End])
		if err != nil {
			return reader.explain(err, value)
		}
		doc.Roots = append(doc.Roots, reader.node(&parsed))
	}
	return nil
}

type jsonReader struct {
	source *masked
	view   *View
	offset int
	doc    *Document
}

func (r *jsonReader) span(start, end int) Span {
	return r.view.Span(r.offset+start, min(r.offset+end, len(r.view.Text)))
}

func (r *jsonReader) node(value *hujson.Value) *Node {
	node := &Node{Span: r.span(value.StartOffset, value.EndOffset)}
	r.noteComment(value.BeforeExtra, value.StartOffset)
	switch parsed := value.Value.(type) {
	case *hujson.Object:
		node.Kind, node.Entries = Map, make([]Entry, len(parsed.Members))
		for i := range parsed.Members {
			name := &parsed.Members[i].Name
			r.noteComment(name.BeforeExtra, name.StartOffset)
			node.Entries[i] = Entry{r.text(name), r.span(name.StartOffset, name.EndOffset), r.node(&parsed.Members[i].Value)}
		}
		if count := len(parsed.Members); count > 0 {
			r.noteTrailingComma(&parsed.Members[count-1].Value)
		}
		r.noteComment(parsed.AfterExtra, value.EndOffset-1)
	case *hujson.Array:
		node.Kind = List
		for i := range parsed.Elements {
			node.Items = append(node.Items, r.node(&parsed.Elements[i]))
		}
		if count := len(parsed.Elements); count > 0 {
			r.noteTrailingComma(&parsed.Elements[count-1])
		}
		r.noteComment(parsed.AfterExtra, value.EndOffset-1)
	case hujson.Literal:
		node.Kind, node.Text = literalKind(parsed), r.text(value)
		node.origin = origin{r.source, int32(r.offset + value.StartOffset), int32(r.offset + value.EndOffset)}
	}
	r.noteComment(value.AfterExtra, value.EndOffset+len(value.AfterExtra))
	return node
}

func literalKind(literal hujson.Literal) Kind {
	switch literal.Kind() {
	case 'n':
		return Null
	case 't', 'f':
		return Bool
	case '0':
		return Number
	}
	return String
}

func (r *jsonReader) text(value *hujson.Value) string {
	written := r.view.Text[r.offset+value.StartOffset : r.offset+value.EndOffset]
	switch {
	case written[0] != '"':
		return written
	case strings.Contains(written, `\`):
		return r.source.restore(hujson.Literal(written).String())
	}
	return r.source.restore(written[1 : len(written)-1])
}

func (r *jsonReader) noteComment(extra hujson.Extra, end int) {
	if at := bytes.IndexByte(extra, '/'); at >= 0 {
		start := end - len(extra) + at
		r.doc.Lapses = append(r.doc.Lapses, Lapse{Comment, r.span(start, start+2)})
	}
}

// noteTrailingComma relies on hujson, which gives the last item a non-nil AfterExtra only then.
func (r *jsonReader) noteTrailingComma(last *hujson.Value) {
	if last.AfterExtra != nil {
		comma := last.EndOffset + len(last.AfterExtra)
		r.doc.Lapses = append(r.doc.Lapses, Lapse{TrailingComma, r.span(comma, comma+1)})
	}
}

// explain rewords hujson's error, which may quote a secret, and finds its place.
func (r *jsonReader) explain(err error, value Range) *SyntaxError {
	var line, column int
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column)
	text := strings.TrimRight(r.view.Text[value.Start:min(value.End, len(r.view.Text))], " \t\r\n")
	starts, at := lineStarts(text), len(text)
	if line >= 1 && line <= len(starts) {
		at = min(starts[line-1]+column-1, len(text))
	}
	message := jsonAdvice(err.Error(), text[at:])
	at = max(0, min(at, len(text)-1))
	return &SyntaxError{Span: r.span(at, at+1), Message: message}
}

func jsonAdvice(cause, rest string) string {
	says := func(text string) bool { return strings.Contains(cause, text) }
	line, _, _ := strings.Cut(rest, "\n")
	switch {
	case strings.HasPrefix(rest, "'"), strings.HasPrefix(rest, "“"):
		return "JSON strings need plain double quotes"
	case says("unexpected EOF") && !says("parsing string"):
		return "the text ends before every bracket is closed"
	case says("after top-level value"), strings.HasPrefix(rest, "}") && says("start of value"):
		return "this does not belong here; check the brackets, and that every key has a value"
	case says("after object value"), says("after array value"):
		return "a comma is missing before this, or a quote is out of place"
	case says("after object name"):
		return "a colon is missing after the key, or a quote is out of place"
	case strings.HasPrefix(rest, `"`) && hasBadEscape(line):
		return `this string has a backslash that JSON does not allow; write \\ for each one`
	case says("parsing string"), strings.HasPrefix(rest, `"`):
		return "this string is not closed on its line, or holds a raw tab"
	}
	return "a key or a value here needs double quotes, or a comma is out of place"
}

func hasBadEscape(line string) bool {
	for i := 0; i+1 < len(line); i++ {
		if line[i] == '\\' {
			if i++; !strings.ContainsRune(`"\/bfnrtu`, rune(line[i])) {
				return true
			}
		}
	}
	return false
}
