package javadate

import (
	"strconv"
	"strings"
	"time"

	"github.com/connectlint/connectlint/analyzer/record"
)

// moment is an instant, split into a calendar's fields.
type moment struct {
	midnight  record.Instant
	year, day int
	month     time.Month
	millis    int
}

// Format is SimpleDateFormat.format.
func (p *Pattern) Format(instant record.Instant) (string, error) {
	m := moment{midnight: instant - instant.TimeOfDay(), millis: int(instant.TimeOfDay())}
	m.year, m.month, m.day = instant.Date()
	text := make([]byte, 0, 64)
	for _, part := range p.parts {
		switch {
		case (m.year <= cutoverYear+1 || m.year >= lastYear) && strings.ContainsRune("YwWDF", part.letter):
			return "", errUnknown
		case part.isNumber():
			text = appendPadded(text, m.number(part), part.count)
		default:
			text = append(text, m.text(part)...)
		}
	}
	return string(text), nil
}

func appendPadded(text []byte, number, width int) []byte {
	for rest := number / 10; width > 1; width-- {
		if rest == 0 {
			text = append(text, '0')
		}
		rest /= 10
	}
	return strconv.AppendInt(text, int64(number), 10)
}

func (m *moment) number(p part) int {
	switch p.letter {
	case 'y':
		return shortened(max(m.year, 1-m.year), p.count)
	case 'Y':
		return shortened(m.weekYear(), p.count)
	case 'M', 'L':
		return int(m.month)
	case 'd':
		return m.day
	case 'D':
		return int((m.midnight-record.Midnight(m.year, 1, 1))/record.Day) + 1
	case 'F':
		return (m.day-1)/7 + 1
	case 'w':
		return int((m.midnight-firstWeek(m.weekYear()))/record.Day)/7 + 1
	case 'W':
		return (m.day+5-weekday(m.midnight))/7 + 1
	case 'u':
		return (weekday(m.midnight)+6)%7 + 1
	}
	return m.clock(p.letter)
}

func (m *moment) clock(letter rune) int {
	hour := m.millis / millisPerHour
	switch letter {
	case 'H':
		return hour
	case 'k':
		return (hour+23)%24 + 1
	case 'K':
		return hour % 12
	case 'h':
		return (hour+11)%12 + 1
	case 'm':
		return m.millis / millisPerMinute % 60
	case 's':
		return m.millis / 1000 % 60
	}
	return m.millis % 1000
}

func shortened(year, count int) int {
	if count == 2 {
		return year % 100
	}
	return year
}

func (m *moment) weekYear() int {
	if m.midnight >= firstWeek(m.year+1) {
		return m.year + 1
	}
	return m.year
}

func (m *moment) text(p part) string {
	switch p.letter {
	case 'M', 'L':
		return abbreviated(m.month.String(), p.count)
	case 'E':
		return abbreviated(time.Weekday(weekday(m.midnight)).String(), p.count)
	case 'G':
		return either(m.year > 0, "AD", "BC")
	case 'a':
		return either(m.millis < 12*millisPerHour, "AM", "PM")
	case 'z':
		return either(p.count < 4, "UTC", "Coordinated Universal Time")
	case 'Z':
		return "+0000"
	case 'X':
		return "Z"
	}
	return p.text
}

func abbreviated(name string, count int) string { return either(count < 4, name[:3], name) }

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
