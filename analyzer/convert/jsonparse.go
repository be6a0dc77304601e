package convert

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/connectlint/connectlint/analyzer/record"
)

// The limits of Jackson's StreamReadConstraints.
const (
	maxJSONDepth  = 1000
	maxJSONDigits = 1000
	maxJSONName   = 50_000
	maxJSONString = 20_000_000
)

// jsonParser reads JSON as JsonConverter's Jackson does, which no Go library would: numbers may
// have leading zeros, UTF-8 may be overlong, and whatever follows the first value is ignored.
// The nodes of one text last until the next is started.
type jsonParser struct {
	text string
	at   int
	// open holds the nodes whose parent is still being read, and closed all the others.
	open, closed []jsonNode
	// excess names the limit that was passed, if that is why reading stopped.
	excess string
	// refusesLeadingZeros holds before Kafka 3.6.
	refusesLeadingZeros bool
}

func (p *jsonParser) start(text string) {
	p.text, p.at, p.open, p.closed, p.excess = text, 0, p.open[:0], p.closed[:0], ""
}

// document reads the first value. Blank text gives a missing node.
func (p *jsonParser) document(bytes []byte) (*jsonNode, *record.Fault) {
	p.start(string(jsonAsUTF8(bytes)))
	switch p.peek(); {
	case p.at == len(p.text):
		return &jsonNode{}, nil
	case p.value("", 0) && p.endsRoot(p.open[0].kind):
		return &p.open[0], nil
	case p.excess != "":
		return nil, badValue("JsonConverter refuses JSON with %s", p.excess)
	}
	looks := Resembles(bytes)
	if first := p.text[len(p.text)-len(strings.TrimLeft(p.text, jsonSpace))]; looks == looksLikeText && (first == '{' || first == '[') {
		return nil, record.Faultf(record.WrongFormat, "", "the JSON is malformed at byte %d of %d", min(p.at+1, len(p.text)), len(p.text))
	}
	return nil, record.Faultf(record.WrongFormat, "", "JsonConverter reads JSON, but the bytes look like %s", looks)
}

const jsonSpace = " \t\r\n"

func (p *jsonParser) endsRoot(kind jsonKind) bool {
	next, size := utf8.DecodeRuneInString(p.text[p.at:])
	switch {
	case size == 0:
	case kind == integerNode, kind == fractionNode:
		return strings.ContainsRune(jsonSpace, next)
	case kind == nullNode, kind == booleanNode:
		return next < '0' || next != utf8.RuneError && !unicode.In(next, unicode.L, unicode.Nd, unicode.Pc, unicode.Sc, unicode.Cc)
	}
	return true
}

// peek skips white space and returns the next byte, or 0 at the end.
func (p *jsonParser) peek() byte {
	for ; p.at < len(p.text); p.at++ {
		if c := p.text[p.at]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

func (p *jsonParser) take(c byte) bool {
	if p.peek() != c {
		return false
	}
	p.at++
	return true
}

func (p *jsonParser) within(count, limit int, excess string) bool {
	if count > limit {
		p.excess = excess
	}
	return count <= limit
}

// value reads one value and pushes it on p.open.
func (p *jsonParser) value(key string, depth int) (ok bool) {
	var kind jsonKind
	var children []jsonNode
	first := p.peek()
	start := p.at
	switch first {
	case '"':
		text, ok := p.quoted()
		p.push(stringNode, key, text, nil)
		return ok && p.within(len(text), maxJSONString, "a string of more than 20 million characters")
	case '{':
		kind = objectNode
		children, ok = p.children('}', depth+1)
	case '[':
		kind = arrayNode
		children, ok = p.children(']', depth+1)
	case 't':
		kind, ok = booleanNode, p.word("true")
	case 'f':
		kind, ok = booleanNode, p.word("false")
	case 'n':
		kind, ok = nullNode, p.word("null")
	default:
		kind, ok = p.number()
	}
	p.push(kind, key, p.text[start:p.at], children)
	return ok
}

// push fills a node where it lies, which is much faster than copying one there.
func (p *jsonParser) push(kind jsonKind, key, text string, children []jsonNode) {
	p.open = append(p.open, jsonNode{})
	node := &p.open[len(p.open)-1]
	node.kind, node.key, node.text, node.children = kind, key, text, children
}

func (p *jsonParser) word(word string) bool {
	if !strings.HasPrefix(p.text[p.at:], word) {
		return false
	}
	p.at += len(word)
	return true
}

func (p *jsonParser) children(end byte, depth int) ([]jsonNode, bool) {
	if !p.within(depth, maxJSONDepth, "more than 1000 levels of nesting") {
		return nil, false
	}
	p.at++
	base := len(p.open)
	for more := p.peek() != end; more; more = p.take(',') {
		key, ok := "", true
		if end == '}' {
			key, ok = p.key()
		}
		if !ok || !p.value(key, depth) {
			return nil, false
		}
	}
	children := p.open[base:]
	if p.open = p.open[:base]; end == '}' {
		children = withoutRepeatedKeys(children)
	}
	p.closed = append(p.closed, children...)
	return p.closed[len(p.closed)-len(children):], p.take(end)
}

func (p *jsonParser) key() (string, bool) {
	if p.peek() != '"' {
		return "", false
	}
	key, ok := p.quoted()
	return key, ok && p.within(len(key), maxJSONName, "a name of more than 50,000 characters") && p.take(':')
}

func (p *jsonParser) number() (jsonKind, bool) {
	kind, start := integerNode, p.at
	p.word("-")
	count := p.digits()
	ok := count == 1 || count > 1 && (!p.refusesLeadingZeros || p.text[p.at-count] != '0')
	if ok && p.word(".") {
		fraction := p.digits()
		kind, count, ok = fractionNode, count+fraction, fraction > 0
	}
	if ok && (p.word("e") || p.word("E")) {
		_ = p.word("+") || p.word("-")
		exponent := p.digits()
		kind, count, ok = fractionNode, count+exponent, exponent > 0
		if exponent > 9 && count <= maxJSONDigits { // It may not fit a BigDecimal's scale.
			_, ok = record.ParseDecimal(p.text[start:p.at])
		}
	}
	return kind, ok && p.within(count, maxJSONDigits, "a number of more than 1000 digits")
}

func (p *jsonParser) digits() int {
	text, end := p.text, p.at
	for end < len(text) && text[end]-'0' <= 9 {
		end++
	}
	count := end - p.at
	p.at = end
	return count
}
