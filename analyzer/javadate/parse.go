package javadate

import (
	"errors"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/connectlint/connectlint/analyzer/record"
)

const (
	millisPerMinute = 60 * 1000
	millisPerHour   = 60 * millisPerMinute
)

// A two-digit year lies within 80 years before the JVM's clock. Between these, the century depends on it.
const latestTwoDigitYear, earliestTwoDigitYear = 45, 70

// Past these, Java's arithmetic overflows.
const maxDigits, maxYear = 9, 1_000_000

// ErrMismatch is Java's ParseException.
var ErrMismatch = errors.New("the text does not match the pattern")

// parser holds the text that is left, and the fields that were read, by their pattern letter.
type parser struct {
	rest   string
	fields ['z' + 1]int
	seen   ['z' + 1]bool
}

// Parse is SimpleDateFormat.parse, which ignores whatever follows the date and carries over fields
// that are out of range.
func (p *Pattern) Parse(text string) (record.Instant, error) {
	in := parser{rest: text}
	in.fields['y'], in.fields['M'], in.fields['d'] = 1970, 1, 1
	for i, part := range p.parts {
		if err := in.part(part, i+1 < len(p.parts) && p.parts[i+1].isNumber()); err != nil {
			return 0, err
		}
	}
	return in.instant()
}

func (in *parser) set(letter rune, value int) { in.fields[letter], in.seen[letter] = value, true }

// part reads a number only as far as its count if another number abuts it. Blanks before it count too.
func (in *parser) part(p part, abuts bool) error {
	if p.count == 0 {
		rest, found := strings.CutPrefix(in.rest, p.text)
		if in.rest = rest; !found {
			return ErrMismatch
		}
		return nil
	}
	before := len(in.rest)
	in.rest = strings.TrimLeft(in.rest, " \t")
	width := len(in.rest)
	if abuts {
		width = p.count - (before - len(in.rest))
	}
	switch {
	case in.rest == "":
		return ErrMismatch
	case !p.isNumber():
		return in.word(p)
	case width <= 0 || width > len(in.rest):
		return ErrMismatch
	}
	return in.number(p, in.rest[:width])
}

func (in *parser) number(p part, text string) error {
	unsigned := strings.TrimPrefix(text, "-")
	after := strings.TrimLeft(unsigned, "0123456789")
	length := len(text) - len(after)
	// DecimalFormat also reads exponents, NaN, infinity and the digits of other scripts.
	if length > maxDigits || strings.HasPrefix(after, "E") || strings.HasPrefix(after, "NaN") || after != "" && after[0] >= utf8.RuneSelf && mayBeNumeral(after) {
		return errUnknown
	}
	value, err := strconv.Atoi(text[:length])
	if err != nil {
		return ErrMismatch
	}
	in.rest = in.rest[length:]
	return in.setNumber(p, value, length == 2 && unsigned == text)
}

func mayBeNumeral(text string) bool {
	next, _ := utf8.DecodeRuneInString(text)
	return unicode.IsDigit(next) || next == '∞' || next == utf8.RuneError
}

func (in *parser) setNumber(p part, value int, twoDigits bool) error {
	switch letter := p.letter; {
	case (letter == 'y' || letter == 'Y') && p.count <= 2 && twoDigits:
		if latestTwoDigitYear < value && value < earliestTwoDigitYear {
			return errUnknown
		}
		in.set(letter, 1900+earliestTwoDigitYear+(value+100-earliestTwoDigitYear)%100)
	case letter == 'k' && value == 24, letter == 'h' && value == 12:
		in.set(calendarField(letter), 0)
	default:
		in.set(calendarField(letter), value)
	}
	return nil
}

// calendarField returns the one letter that stands for all which set the same field.
func calendarField(letter rune) rune {
	switch letter {
	case 'k':
		return 'H'
	case 'h':
		return 'K'
	case 'L':
		return 'M'
	case 'u':
		return 'E'
	}
	return letter
}

func (in *parser) word(p part) error {
	switch p.letter {
	case 'M':
		return in.name('M', 1, 12, func(month int) string { return time.Month(month).String() })
	case 'E':
		return in.name('E', 0, 6, func(day int) string { return time.Weekday(day).String() })
	case 'a':
		return in.name('a', 0, 1, func(half int) string { return either(half == 0, "AM", "PM") })
	case 'z', 'Z':
		return in.generalZone()
	case 'X':
		return in.isoZone(p.count)
	}
	return errUnknown
}

func (in *parser) name(letter rune, first, last int, nameOf func(int) string) error {
	for value := first; value <= last; value++ {
		if name := nameOf(value); in.skip(name) || in.skip(name[:min(3, len(name))]) {
			in.set(letter, value)
			return nil
		}
	}
	return ErrMismatch
}

// skip consumes a word in any case.
func (in *parser) skip(word string) bool {
	found := len(in.rest) >= len(word) && strings.EqualFold(in.rest[:len(word)], word)
	if found {
		in.rest = in.rest[len(word):]
	}
	return found
}

// instant is GregorianCalendar.computeTime, for fields that do not compete to name the day or the hour.
func (in *parser) instant() (record.Instant, error) {
	f, seen := &in.fields, &in.seen
	year, midnight := f['y'], record.Midnight(f['y'], time.Month(f['M']), f['d'])
	switch {
	case seen['w'], seen['W'], seen['F'], seen['H'] && seen['K'], seen['E'] && (!seen['d'] || seen['Y']),
		seen['D'] && (seen['M'] || seen['d']), seen['Y'] && (seen['y'] || f['Y'] <= cutoverYear+1):
		return 0, errUnknown
	case seen['Y']:
		year, midnight = f['Y'], firstWeek(f['Y'])
	case seen['D']:
		midnight = record.Midnight(year, 1, f['D'])
	}
	hour := f['K'] + 12*f['a']
	if seen['H'] {
		hour = f['H']
	}
	local := midnight + record.Instant(hour*millisPerHour+f['m']*millisPerMinute+f['s']*1000+f['S'])
	if reached, _, _ := local.Date(); year < 1 || year > maxYear || min(year, reached) <= cutoverYear && cutoverYear <= max(year, reached) {
		return 0, errUnknown
	}
	return local - record.Instant(f['Z']), nil
}
