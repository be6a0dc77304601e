package record

import (
	"fmt"
	"strconv"
)

// Text is Java's String.valueOf. What differs from run to run or is unknown, such as the address
// that stands for a byte array, is a question mark.
func Text(value any) string {
	if text, isString := value.(string); isString {
		return text
	}
	if number, isInteger := Integer(value); isInteger {
		return strconv.FormatInt(number, 10)
	}
	return string(appendString(nil, value))
}

func appendString(dst []byte, value any) []byte {
	switch value := value.(type) {
	case nil:
		return append(dst, "null"...)
	case string:
		return append(dst, value...)
	case int64:
		return strconv.AppendInt(dst, value, 10)
	case float32:
		return AppendFloat(dst, float64(value), 32)
	case float64:
		return AppendFloat(dst, value, 64)
	case []byte:
		return append(dst, "[B@?"...)
	case *Unknown:
		return append(dst, '?')
	case []any:
		return appendJoined(dst, "[", ", ", "]", value, appendString)
	case *Map:
		return appendJoined(dst, "{", ", ", "}", value.Ordered(), appendPair)
	case *Struct:
		var present []Entry
		for i, field := range value.Schema.Fields {
			if value.Values[i] != nil {
				present = append(present, Entry{Key: field.Name, Value: value.Values[i]})
			}
		}
		return appendJoined(dst, "Struct{", ",", "}", present, appendPair)
	}
	return fmt.Append(dst, value)
}

func appendPair(dst []byte, entry Entry) []byte {
	return appendString(append(appendString(dst, entry.Key), '='), entry.Value)
}

func appendJoined[T any](dst []byte, open, separator, end string, items []T, appendItem func([]byte, T) []byte) []byte {
	dst = append(dst, open...)
	for i, item := range items {
		if i > 0 {
			dst = append(dst, separator...)
		}
		dst = appendItem(dst, item)
	}
	return append(dst, end...)
}
