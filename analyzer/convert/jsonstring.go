package convert

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// jsonAsUTF8 detects the encoding as Jackson's ByteSourceJsonBootstrapper does: by a byte order
// mark, or by where the first character's zeros are.
func jsonAsUTF8(text []byte) []byte {
	if len(text) < 2 || text[0] != 0 && text[1] != 0 && text[0] < utf8.RuneSelf {
		return text
	}
	marked := func(mark string) bool { return len(text) >= 4 && bytes.HasPrefix(text, []byte(mark)) }
	var detected encoding.Encoding
	switch {
	case marked("\xef\xbb\xbf"):
		return text[3:]
	case marked("\x00\x00\xfe\xff"), marked("\x00\x00\x00"):
		detected = utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case marked("\xff\xfe\x00\x00"), bytes.HasPrefix(text[1:], []byte{0, 0, 0}):
		detected = utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case marked("\xfe\xff"), marked("\xff\xfe"), text[0] == 0:
		detected = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case text[1] == 0:
		detected = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	default:
		return text
	}
	decoded, _ := detected.NewDecoder().Bytes(text) // It replaces what is malformed.
	return decoded
}

const (
	jsonEscapes = `"\bfnrt/`
	jsonEscaped = "\"\\\b\f\n\r\t/"
)

func isPlainInJSON(c byte) bool { return c-' ' < utf8.RuneSelf-' ' && c != '"' && c != '\\' }

// plainPrefix counts the leading bytes that stand for themselves in a string, eight at a time.
func plainPrefix(text string) (count int) {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for ; count+8 <= len(text); count += 8 {
		word := binary.LittleEndian.Uint64([]byte(text[count : count+8]))
		// A byte's top bit is set if it is beyond ASCII, or if a subtraction had to borrow.
		if special := (word | (word - ones*' ') | ((word ^ ones*'"') - ones) | ((word ^ ones*'\\') - ones)) & tops; special != 0 {
			return count + bits.TrailingZeros64(special)/8
		}
	}
	for count < len(text) && isPlainInJSON(text[count]) {
		count++
	}
	return count
}

// quoted reads a string. One in plain ASCII is not copied.
func (p *jsonParser) quoted() (string, bool) {
	text, start := p.text, p.at+1
	end := start + plainPrefix(text[start:])
	if end < len(text) && text[end] == '"' {
		p.at = end + 1
		return text[start:end], true
	}
	decoded := append(make([]byte, 0, 256), text[start:end]...)
	var previous rune
	for p.at = end; !p.word(`"`); {
		r, ok := p.character()
		if !ok {
			return "", false
		}
		// Half a pair is written as a replacement character, which its other half takes back.
		if pair := utf16.DecodeRune(previous, r); pair != utf8.RuneError {
			decoded, r = decoded[:len(decoded)-utf8.RuneLen(utf8.RuneError)], pair
		}
		decoded, previous = utf8.AppendRune(decoded, r), r
		if plain := plainPrefix(text[p.at:]); plain > 0 {
			decoded, previous = append(decoded, text[p.at:p.at+plain]...), 0
			p.at += plain
		}
	}
	return string(decoded), true
}

func (p *jsonParser) character() (rune, bool) {
	rest := p.text[p.at:]
	switch {
	case len(rest) < 2 || rest[0] < ' ':
		return 0, false
	case len(rest) >= 6 && rest[:2] == `\u`:
		unit, err := strconv.ParseUint(rest[2:6], 16, 16)
		p.at += 6
		return rune(unit), err == nil
	case rest[0] == '\\':
		index := strings.IndexByte(jsonEscapes, rest[1])
		p.at += 2
		return rune(jsonEscaped[max(index, 0)]), index >= 0
	}
	size := bits.LeadingZeros8(^rest[0])
	if size < 2 || size > min(utf8.UTFMax, len(rest)) {
		return 0, false
	}
	r := rune(rest[0] & (0x7f >> size))
	for i := 1; i < size; i++ {
		if utf8.RuneStart(rest[i]) {
			return 0, false
		}
		r = r<<6 | rune(rest[i]&0x3f)
	}
	p.at += size
	return r, !utf16.IsSurrogate(r)
}

// appendJSONString escapes what Jackson does, which includes characters beyond 16 bits.
func appendJSONString(dst []byte, text string) []byte {
	dst = append(dst, '"')
	start := 0
	for i := 0; i < len(text); {
		if i += plainPrefix(text[i:]); i == len(text) {
			break
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		dst = append(dst, text[start:i]...)
		switch index := strings.IndexRune(jsonEscaped, r); {
		case index >= 0:
			dst = append(dst, '\\', jsonEscapes[index])
		case r < ' ' || size == utf8.UTFMax:
			for _, unit := range utf16.AppendRune(nil, r) {
				dst = fmt.Appendf(dst, `\u%04X`, unit)
			}
		default:
			dst = utf8.AppendRune(dst, r)
		}
		i += size
		start = i
	}
	return append(append(dst, text[start:]...), '"')
}
