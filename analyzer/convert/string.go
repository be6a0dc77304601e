package convert

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// stringConverter is StringConverter. Its zero value is for UTF-8.
type stringConverter struct {
	// wide is nil but for UTF-16.
	wide encoding.Encoding
	// highest is the last character of a charset with one byte for each, or 0.
	highest rune
}

func newStringConverter(component *connect.Component, _ *Schemas) (Converter, error) {
	const key = "converter.encoding"
	switch charset := component.Get(key); {
	case charset.Is("UTF-8", "UTF8"):
		return stringConverter{}, nil
	case charset.Is("US-ASCII", "ASCII"):
		return stringConverter{highest: 0x7f}, nil
	case charset.Is("ISO-8859-1", "ISO8859_1", "latin1"):
		return stringConverter{highest: 0xff}, nil
	case charset.Is("UTF-16"):
		return stringConverter{wide: unicode.UTF16(unicode.BigEndian, unicode.UseBOM)}, nil
	case charset.Is("UTF-16BE"):
		return stringConverter{wide: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}, nil
	case charset.Is("UTF-16LE"):
		return stringConverter{wide: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}, nil
	}
	return nil, unknownKey(component, key)
}

func (c stringConverter) Write(_ string, data record.Data) ([]byte, error) {
	if data.Value == nil {
		return nil, nil
	}
	text := record.Text(data.Value)
	switch {
	case c.wide != nil && text != "":
		return c.wide.NewEncoder().Bytes([]byte(text))
	case c.highest == 0:
		return []byte(text), nil
	}
	bytes := make([]byte, 0, len(text))
	for _, r := range text {
		if r > c.highest {
			r = '?'
		}
		bytes = append(bytes, byte(r))
	}
	return bytes, nil
}

func (c stringConverter) Read(_ string, bytes []byte) (record.Data, error) {
	data := record.Data{Schema: record.Optional(record.String)}
	if bytes != nil {
		data.Value = c.decode(bytes)
	}
	return data, nil
}

// decode replaces what is malformed, so it cannot fail.
func (c stringConverter) decode(bytes []byte) string {
	switch {
	case c.wide != nil:
		bytes, _ = c.wide.NewDecoder().Bytes(bytes)
	case c.highest != 0:
		var text strings.Builder
		for _, b := range bytes {
			if rune(b) > c.highest {
				text.WriteRune(utf8.RuneError)
			} else {
				text.WriteRune(rune(b))
			}
		}
		return text.String()
	}
	return record.DecodeUTF8(bytes)
}

func (c stringConverter) WriteProbe(data record.Data) (record.Payload, error) {
	if c.wide != nil || c.highest != 0 {
		return probeOf(record.RawBytes, hiddenAs(record.Bytes, data.Value)), nil
	}
	return probeOf(record.PlainText, data), nil
}

func (c stringConverter) ReadProbe(payload record.Payload) (record.Data, error) {
	return readPrimitiveProbe(c, record.String, payload)
}

// hiddenAs stands for a value once it is turned into a string or bytes that we do not work out.
func hiddenAs(t record.Type, value any) record.Data {
	if value == nil {
		return record.Data{}
	}
	return record.Data{Schema: record.Optional(t), Value: &record.Unknown{Type: t, NotNull: !record.MayBeNull(value), Column: columnOf(value)}}
}
