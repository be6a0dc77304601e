package record

import (
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// DecodeUTF8 is new String(bytes, UTF_8), which replaces each malformed sequence.
func DecodeUTF8(bytes []byte) string {
	if !utf8.Valid(bytes) {
		bytes, _ = unicode.UTF8.NewDecoder().Bytes(bytes)
	}
	return string(bytes)
}
