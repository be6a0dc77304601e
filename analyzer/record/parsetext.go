package record

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ParseText is Values.parseString, which guesses a type: "007" is the number 7, and so is "7,x".
func ParseText(text string) Data {
	if text == "" {
		return Data{Required(String), text}
	}
	p := textParser{text: text}
	data, _ := p.value(0) // Only what is embedded can fail.
	return data
}

// maxTextDepth stands in for the depth of Java's stack. Deeper text stays a string.
const maxTextDepth = 1000

// textParser splits text at unescaped delimiters.
type textParser struct {
	text string
	at   int
}

func (p *textParser) more() bool { return p.at < len(p.text) }

func (p *textParser) next() string {
	start := p.at
	for ; p.more(); p.at++ {
		if c := p.text[p.at]; c == '\\' && p.at+1 < len(p.text) {
			p.at++
		} else if strings.IndexByte(`:,{}[]"`, c) >= 0 {
			p.at = max(p.at, start+1)
			break
		}
	}
	return p.text[start:p.at]
}

// take consumes a token if it is next. It drops a blank before it either way, even inside quotes.
func (p *textParser) take(expected string) bool {
	start := p.at
	token := trim(p.next())
	if token == "" && p.more() {
		start = p.at
		token = trim(p.next())
	}
	if token != expected {
		p.at = start
	}
	return token == expected
}

func trim(text string) string { return strings.TrimFunc(text, func(r rune) bool { return r <= ' ' }) }

func (p *textParser) value(depth int) (Data, bool) {
	if !p.more() || depth > maxTextDepth {
		return Data{}, depth <= maxTextDepth
	}
	if depth > 0 && p.take(`"`) {
		return p.quoted(), true
	}
	start := p.at
	for _, literal := range []Data{{}, {Required(Boolean), true}, {Required(Boolean), false}} {
		if p.take(Text(literal.Value)) && (depth > 0 || !p.more()) {
			return literal, true
		}
		p.at = start
	}
	var collection func(int) (Data, bool)
	if p.take("[") {
		collection = p.list
	} else if p.take("{") {
		collection = p.entries
	}
	if collection != nil {
		if data, ok := collection(depth + 1); ok {
			return data, true
		}
		p.at = start
	}
	if data, ok := p.scalar(); ok {
		return data, true
	}
	return Data{Required(String), p.text}, depth == 0
}

func (p *textParser) scalar() (Data, bool) {
	whole := p.next()
	token := trim(whole)
	if token == "" {
		return Data{Required(String), whole}, true
	}
	first, _ := utf8.DecodeRuneInString(token)
	isDigit := unicode.IsDigit(first)
	if isDigit {
		if data, ok := p.instant(token); ok {
			return data, true
		}
	}
	if isDigit || token[0] == '+' || token[0] == '-' {
		if number, ok := ParseDecimal(token); ok {
			return narrowest(number), true
		}
	}
	return Data{}, false
}

// instant tries the token with the next four, since colons split a time, and then alone.
func (p *textParser) instant(token string) (Data, bool) {
	start, taken := p.at, 0
	for ; taken < 4 && p.more(); taken++ {
		p.next()
	}
	if data, ok := parseInstant(token + p.text[start:p.at]); ok && taken == 4 {
		return data, true
	}
	p.at = start
	return parseInstant(token)
}

func (p *textParser) quoted() Data {
	var content strings.Builder
	for p.more() && !p.take(`"`) {
		content.WriteString(p.next())
	}
	if data, ok := parseInstant(content.String()); ok {
		return data
	}
	return Data{Required(String), content.String()}
}

func (p *textParser) list(depth int) (Data, bool) {
	items, common := []any{}, commonSchema{}
	for closed := false; closed || p.more(); {
		if closed || p.take("]") {
			for i := range items {
				items[i] = common.align(items[i])
			}
			return Data{&Schema{Type: ArrayType, Value: common.schema}, items}, !common.misfit
		}
		if p.take(",") {
			break
		}
		item, ok := p.value(depth)
		if closed = ok && p.take("]"); !ok || !closed && !p.take(",") {
			break
		}
		common.merge(item.Schema)
		items = append(items, item.Value)
	}
	return Data{}, false
}

func (p *textParser) entries(depth int) (Data, bool) {
	var parsed []Entry
	var keys, values commonSchema
	for p.more() {
		if p.take("}") {
			return alignedMap(MapOf(parsed).Entries, keys, values)
		}
		if p.take(",") {
			break
		}
		key, ok := p.value(depth)
		if !ok || key.Value == nil || !p.take(":") {
			break
		}
		value, ok := p.value(depth)
		if !ok {
			break
		}
		parsed = append(parsed, Entry{Key: key.Value, Value: value.Value})
		p.take(",")
		keys.merge(key.Schema)
		values.merge(value.Schema)
	}
	return Data{}, false
}

// narrowest picks the smallest type whose range holds the number, whatever precision that loses.
func narrowest(number Decimal) Data {
	var value any
	whole, isWhole := number.wholeNumber()
	switch {
	case isWhole && whole == int64(int8(whole)):
		value = int8(whole)
	case isWhole && whole == int64(int16(whole)):
		value = int16(whole)
	case isWhole && whole == int64(int32(whole)):
		value = int32(whole)
	case isWhole:
		value = whole
	case number.Scale != 0 && !math.IsInf(number.Float(32), 0):
		value = float32(number.Float(32))
	case number.Scale != 0 && !math.IsInf(number.Float(64), 0):
		value = number.Float(64)
	default:
		return Data{DecimalSchema(number.Scale), number}
	}
	return Data{Required(TypeOf(value)), value}
}
