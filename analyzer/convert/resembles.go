package convert

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"unicode"
	"unicode/utf8"
)

const looksLikeText = "plain text"

// Resembles says what bytes look like, to follow "the bytes look like". It quotes none of them.
func Resembles(data []byte) string {
	switch {
	case len(data) == 0:
		return "an empty message"
	case bytes.HasPrefix(data, []byte("Obj\x01")):
		return "an Avro container file"
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		return "gzip"
	case len(data) >= 5 && data[0] == 0 && binary.BigEndian.Uint32(data[1:]) > 0:
		return fmt.Sprintf("the registry's wire format with schema id %d", int32(binary.BigEndian.Uint32(data[1:])))
	case isBinary(data):
		return "binary data"
	}
	var parser jsonParser
	switch parser.start(string(jsonAsUTF8(data))); {
	case !parser.value("", 0) || parser.peek() != 0:
		return looksLikeText
	case parser.open[0].isEnvelope():
		return "JSON with a schema"
	}
	return "JSON"
}

func isBinary(data []byte) bool {
	return !utf8.Valid(data) || bytes.ContainsFunc(data, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) })
}
