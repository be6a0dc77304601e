// Package javadate is java.text.SimpleDateFormat, lenient, in UTC and en_US. What it cannot
// reproduce exactly is an error that wraps record.ErrUnknown.
package javadate

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/connectlint/connectlint/analyzer/record"
)

const letters = "GyMdkHmsSEDFwWahKzZYuXL"

// The calendar changed in this year, and the counting of days and weeks in it is irregular.
const cutoverYear = 1582

// The largest instant lies in this year, so the next one's first week cannot be computed.
const lastYear = 292_278_994

var errUnknown = fmt.Errorf("what SimpleDateFormat makes of this date is %w", record.ErrUnknown)

// Pattern is a compiled date pattern.
type Pattern struct{ parts []part }

// part is a run of one letter or, when the count is zero, literal text.
type part struct {
	letter rune
	count  int
	text   string
}

// Compile is new SimpleDateFormat(pattern). Its error is what Java throws.
func Compile(pattern string) (*Pattern, error) {
	p := &Pattern{}
	quoted := false
	for runes := []rune(pattern); len(runes) > 0; {
		next, length := runes[0], 1
		switch {
		case next == '\'' && len(runes) > 1 && runes[1] == '\'':
			p.parts, length = append(p.parts, part{text: "'"}), 2
		case next == '\'':
			quoted = !quoted
		case quoted || next > unicode.MaxASCII || !unicode.IsLetter(next):
			p.parts = append(p.parts, part{text: string(next)})
		case !strings.ContainsRune(letters, next):
			return nil, fmt.Errorf("%q is no pattern letter", string(next))
		default:
			for length < len(runes) && runes[length] == next {
				length++
			}
			if next == 'X' && length > 3 {
				return nil, errors.New(`"X" is repeated more than three times`)
			}
			p.parts = append(p.parts, part{letter: next, count: length})
		}
		runes = runes[length:]
	}
	if quoted {
		return nil, errors.New("a quote is not closed")
	}
	return p, nil
}

// Regex returns a Java regular expression that matches every date in this pattern.
func (p *Pattern) Regex() string {
	var regex strings.Builder
	for i, part := range p.parts {
		switch {
		case part.count == 0:
			regex.WriteString(regexp.QuoteMeta(part.text))
		case !part.isNumber():
			regex.WriteString(".+")
		case i == 0 || !p.parts[i-1].isNumber():
			regex.WriteString(`\d+`)
		}
	}
	return regex.String()
}

func (p part) isNumber() bool {
	if p.letter == 'M' || p.letter == 'L' {
		return p.count < 3
	}
	return p.count > 0 && !strings.ContainsRune("GEazZX", p.letter)
}

func weekday(midnight record.Instant) int {
	const thursday = 4
	return int((midnight/record.Day%7 + 7 + thursday) % 7)
}

// firstWeek returns the Sunday that starts a year's first week, which is the one with 1 January.
func firstWeek(year int) record.Instant {
	newYear := record.Midnight(year, 1, 1)
	return newYear - record.Instant(weekday(newYear))*record.Day
}
