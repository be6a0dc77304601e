package record

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
)

// FormatText is Values.convertToString, the inverse of ParseText, for a value that is not null.
func FormatText(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case []byte:
		return base64.StdEncoding.EncodeToString(value)
	}
	return string(appendEmbedded(nil, value))
}

func appendEmbedded(dst []byte, value any) []byte {
	switch value := value.(type) {
	case string, []byte:
		escaped := strings.ReplaceAll(strings.ReplaceAll(FormatText(value), `\`, `\\`), `"`, `\"`)
		return append(append(append(dst, '"'), escaped...), '"')
	case Instant:
		return append(dst, value.iso()...)
	case []any:
		return appendJoined(dst, "[", ",", "]", value, appendEmbedded)
	case *Map:
		return appendJoined(dst, "{", ",", "}", value.Ordered(), appendEmbeddedPair)
	case *Struct:
		fields := make([]Entry, len(value.Values))
		for i, field := range value.Schema.Fields {
			fields[i] = Entry{Key: field.Name, Value: value.At(i)}
		}
		return appendJoined(dst, "{", ",", "}", fields, appendEmbeddedPair)
	}
	return appendString(dst, value)
}

func appendEmbeddedPair(dst []byte, entry Entry) []byte {
	return appendEmbedded(append(appendEmbedded(dst, entry.Key), ':'), entry.Value)
}

// iso is Values.dateFormatFor, which guesses the type from the value: all before 1970 is a time of day.
func (i Instant) iso() string {
	clock := i.utc().Format("15:04:05.000") + "Z"
	if i < Day {
		return clock
	}
	year, month, day := i.Date()
	date := fmt.Sprintf("%04d-%02d-%02d", year, month, day)
	if i%Day == 0 {
		return date
	}
	return date + "T" + clock
}

// parseInstant picks a pattern by the text's length, and reads as leniently as SimpleDateFormat.
func parseInstant(text string) (Data, bool) {
	text = strings.ReplaceAll(text, `\:`, ":")
	var schema *Schema
	var followers string
	fields := [7]int{1970, 1, 1}
	wanted := fields[:]
	switch len(utf16.Encode([]rune(text))) {
	case len("2006-01-02"):
		schema, followers, wanted = DateSchema, "--", fields[:3]
	case len("15:04:05.000Z"):
		schema, followers, wanted = TimeSchema, "::.Z", fields[3:]
	case len("2006-01-02T15:04:05.000Z"):
		schema, followers = TimestampSchema, "--T::.Z"
	default:
		return Data{}, false
	}
	for i := range wanted {
		var found bool
		if wanted[i], text, found = cutNumber(text); found && i < len(followers) {
			text, found = strings.CutPrefix(text, followers[i:i+1])
		}
		if !found {
			return Data{}, false
		}
	}
	clock := Instant(((fields[3]*60+fields[4])*60+fields[5])*1000 + fields[6])
	return Data{schema, Midnight(fields[0], time.Month(fields[1]), fields[2]+int(floorDiv(int64(clock), int64(Day)))) + (clock%Day+Day)%Day}, true
}

func cutNumber(text string) (number int, rest string, found bool) {
	text = strings.TrimLeft(text, " \t")
	rest = strings.TrimLeft(strings.TrimPrefix(text, "-"), "0123456789")
	number, err := strconv.Atoi(text[:len(text)-len(rest)])
	return int(int32(number)), rest, err == nil
}
