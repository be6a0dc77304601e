package avro

import (
	"bytes"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/connectlint/connectlint/analyzer/record"
)

func (e *encoder) appendScalar(out []byte, s *Schema, value any) (_ []byte, fits bool) {
	text, isText := value.(string)
	switch s.Type {
	case Null:
		return out, value == nil || e.cells && value == ""
	case String:
		return AppendBytes(out, text), isText
	case Enum:
		index := slices.Index(s.Symbols, text)
		return AppendLong(out, index), isText && index >= 0
	case Boolean:
		if e.cells && (strings.EqualFold(text, "true") || strings.EqualFold(text, "false")) {
			value = strings.EqualFold(text, "true")
		}
		return AppendBoolean(out, value == true), value == true || value == false
	case Int, Long:
		number, err := strconv.ParseInt(e.digits(value), 10, 64)
		if fits = err == nil; !fits && isText {
			number, fits = sinceEpoch(s.LogicalType(), text)
		}
		return AppendLong(out, number), fits && (s.Type == Long || number == int64(int32(number)))
	case Float:
		number, err := strconv.ParseFloat(e.digits(value), 32)
		return AppendFloat(out, float32(number)), err == nil
	case Double:
		number, err := strconv.ParseFloat(e.digits(value), 64)
		return AppendDouble(out, number), err == nil
	case Bytes:
		content, fits := e.content(s, value)
		return AppendBytes(out, content), fits
	case Fixed:
		content, fits := e.content(s, value)
		return append(out, content...), fits && len(content) == s.Size
	}
	return nil, false
}

// digits writes a number as text, and returns "" for anything else.
func (e *encoder) digits(value any) string {
	switch value := value.(type) {
	case int32:
		return strconv.Itoa(int(value))
	case int64:
		return strconv.FormatInt(value, 10)
	case float32:
		return strconv.FormatFloat(float64(value), 'f', -1, 64)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case record.Decimal:
		return value.Unscaled.String() + "e" + strconv.Itoa(-int(value.Scale))
	case string:
		if e.cells {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// content takes text a character to a byte, as Avro's own JSON does.
func (e *encoder) content(s *Schema, value any) ([]byte, bool) {
	text, isText := value.(string)
	if raw, isRaw := value.([]byte); isRaw {
		return raw, true
	}
	if s.LogicalType() == "decimal" && !e.rawOnly {
		if !isText {
			text = e.digits(value)
		}
		return decimalContent(s, text)
	}
	content := []byte{}
	for _, character := range text {
		if character > math.MaxUint8 {
			return nil, false
		}
		content = append(content, byte(character))
	}
	return content, isText
}

// Latin1 writes bytes as Avro's JSON does, a character for each.
func Latin1(content []byte) string {
	characters := make([]rune, len(content))
	for i, b := range content {
		characters[i] = rune(b)
	}
	return string(characters)
}

// maxDecimalSize bounds the scale and the bytes of a decimal. No database comes near it.
const maxDecimalSize = 20_000

func decimalContent(s *Schema, text string) ([]byte, bool) {
	number, isNumber := new(big.Rat).SetString(text)
	if !isNumber || s.Scale() < 0 || s.Scale() > maxDecimalSize || s.Size > maxDecimalSize {
		return nil, false
	}
	number.Mul(number, new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(s.Scale())), nil)))
	return SignExtend(record.Decimal{Unscaled: number.Num()}.Bytes(), s.Size), number.IsInt()
}

// SignExtend pads a decimal's bytes to a fixed type's size.
func SignExtend(content []byte, size int) []byte {
	sign := byte(int8(content[0]) >> 7)
	return append(bytes.Repeat([]byte{sign}, max(size-len(content), 0)), content...)
}

// sinceEpoch reads an ISO date, time or timestamp as a logical type's number.
func sinceEpoch(logicalType, text string) (int64, bool) {
	kind, unit, _ := strings.Cut(strings.TrimPrefix(logicalType, "local-"), "-")
	if kind == "time" {
		text = "1970-01-01T" + text
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime, time.DateOnly} {
		moment, err := time.Parse(layout, text)
		switch {
		case err != nil:
		case kind == "date":
			return moment.Unix() / (24 * 60 * 60), layout == time.DateOnly
		case unit == "millis":
			return moment.UnixMilli(), true
		case unit == "micros":
			return moment.UnixMicro(), true
		case unit == "nanos":
			return moment.UnixNano(), true
		}
	}
	return 0, false
}
