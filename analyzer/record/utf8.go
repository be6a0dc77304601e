package record

import (
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// DecodeUTF8 is new String(bytes, UTF_8), which replaces each malformed sequence.
func DecodeUTF8(bytes []byte) string {
	if !utf8.Valid(bytes) {
		bytes, _ = unicode.UTF8.NewDecoder().Bytes(withoutSurrogates(bytes))
	}
	return string(bytes)
}

// withoutSurrogates replaces an encoded surrogate, whole or cut short, with one character as Java
// does, where Unicode's practice is one for each byte.
func withoutSurrogates(bytes []byte) (out []byte) {
	for i := 0; i < len(bytes); i++ {
		if bytes[i] != 0xed || i+1 == len(bytes) || bytes[i+1]&0xe0 != 0xa0 {
			out = append(out, bytes[i])
			continue
		}
		out = utf8.AppendRune(out, utf8.RuneError)
		if i++; i+1 < len(bytes) && !utf8.RuneStart(bytes[i+1]) {
			i++
		}
	}
	return out
}
