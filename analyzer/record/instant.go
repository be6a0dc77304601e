package record

import (
	"fmt"
	"time"
)

// Instant is a java.util.Date: milliseconds since 1970. It holds a Date, a Time or a Timestamp.
type Instant int64

// Day is the length of one.
const Day Instant = 24 * 60 * 60 * 1000

var firstVersion int32 = 1

// The required schemas of the logical types that an Instant holds.
var (
	DateSchema      = &Schema{Type: Int32, Name: DateName, Version: &firstVersion}
	TimeSchema      = &Schema{Type: Int32, Name: TimeName, Version: &firstVersion}
	TimestampSchema = &Schema{Type: Int64, Name: TimestampName, Version: &firstVersion}
)

// Java's calendar is Julian before 15 October 1582.
const (
	firstGregorianDay  = -141427
	julianMarchOfYear0 = -719470
)

// Date returns the day in Java's calendar, in UTC. The year before 1 is 0.
func (i Instant) Date() (year int, month time.Month, day int) {
	days := floorDiv(int64(i), int64(Day))
	if days >= firstGregorianDay {
		return i.utc().Date()
	}
	days -= julianMarchOfYear0
	years := floorDiv(4*days+3, 1461)
	days -= floorDiv(1461*years, 4)
	months := (5*days + 2) / 153
	return int(years + months/10), time.Month((months+2)%12 + 1), int(days - (153*months+2)/5 + 1)
}

// Midnight is the inverse of Date. Months and days out of range carry over, as in a lenient calendar.
func Midnight(year int, month time.Month, day int) Instant {
	if gregorian := Instant(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).UnixMilli()); gregorian >= firstGregorianDay*Day {
		return gregorian
	}
	months := int64(year)*12 + int64(month) - 3
	years := floorDiv(months, 12)
	return Instant(julianMarchOfYear0+floorDiv(1461*years, 4)+(153*(months-12*years)+2)/5+int64(day)-1) * Day
}

// String is Date.toString.
func (i Instant) String() string {
	year, month, day := i.Date()
	return fmt.Sprintf("%.3s %.3s %02d %s UTC %d", i.utc().Weekday(), month, day, i.utc().Format(time.TimeOnly), yearOfEra(year))
}

func (i Instant) utc() time.Time { return time.UnixMilli(int64(i)).UTC() }

func yearOfEra(year int) int { return max(year, 1-year) }

func floorDiv(dividend, divisor int64) int64 {
	if dividend%divisor < 0 {
		return dividend/divisor - 1
	}
	return dividend / divisor
}
