package report

import (
	"bytes"
	"encoding/json"
	"iter"
)

// JSON is one valid JSON value, with no space around it. Empty stands for null.
type JSON []byte

// IsNull tells whether the value is null.
func (j JSON) IsNull() bool { return len(j) == 0 || j[0] == 'n' }

// IsObject tells whether the value has members.
func (j JSON) IsObject() bool { return len(j) > 0 && j[0] == '{' }

// IsString tells whether the value is a string.
func (j JSON) IsString() bool { return len(j) > 0 && j[0] == '"' }

// String returns the value as it is written.
func (j JSON) String() string {
	if len(j) == 0 {
		return "null"
	}
	return string(j)
}

// Text returns a string's content, "" for null, and any other value as it is written.
func (j JSON) Text() (text string) {
	switch {
	case j.IsNull():
		return ""
	case !j.IsString():
		return string(j)
	case bytes.IndexByte(j, '\\') < 0:
		return string(j[1 : len(j)-1])
	}
	_ = json.Unmarshal(j, &text) // It is valid.
	return text
}

// Members yields an object's names and values in order, and nothing for any other value.
func (j JSON) Members() iter.Seq2[string, JSON] {
	return func(yield func(string, JSON) bool) {
		if !j.IsObject() {
			return
		}
		for name, rest := j[1:].cut(); len(name) > 0; name, rest = rest.cut() {
			var value JSON
			if value, rest = rest.cut(); !yield(name.Text(), value) {
				return
			}
		}
	}
}

// cut returns the next value inside an object, which is empty at its end, and what follows.
func (j JSON) cut() (value, rest JSON) {
	for len(j) > 0 && separates(j[0]) {
		j = j[1:]
	}
	depth := 0
	for i := 0; i < len(j); i++ {
		switch c := j[i]; {
		case c == '"':
			for i++; i < len(j) && j[i] != '"'; i++ {
				if j[i] == '\\' {
					i++
				}
			}
		case c == '{' || c == '[':
			depth++
		case depth == 0 && (c == '}' || separates(c)):
			return j[:i], j[i:]
		case c == '}' || c == ']':
			depth--
		}
	}
	return j, nil
}

func separates(c byte) bool { return c <= ' ' || c == ',' || c == ':' }
