package javadate

import (
	"errors"
	"math"
	"testing"

	"github.com/connectlint/connectlint/analyzer/record"
)

// Random patterns are compared with Java through TimestampConverter, in analyzer/dryrun.

func TestParseThenFormat(t *testing.T) {
	for _, test := range []struct{ pattern, text, output, want string }{
		{"yyyy-MM-dd", "2024-12-30", "YYYY-MM-dd ww", "2025-12-30 01"},
		{"yyyy-MM-dd", "2023-02-30 and more", "EEE d MMMM ''yy", "Thu 2 March '23"},
		{"yyyyMMdd", "15821015", "", "unknown"},
		{"YYYY-MM-dd", "2024-06-15", "yyyy-MM-dd", "2023-12-31"},
		{"ss.SSSSSS", "01.123456", "mm:ss.SSS", "02:04.456"},
		{"hh:mm a XXX", "12:30 pm +05:30", "HH:mm z", "07:00 UTC"},
		{"HH:mmZ", "12:30Z", "", "mismatch"},
		{"HH:mm z", "12:30 PST", "", "unknown"},
		{"yMMM", "2006Feb", "yyyy-MM", "2006-02"},
		{"yy", "24", "yyyy", "2024"},
		{"yy", "50", "", "unknown"},
	} {
		in, _ := Compile(test.pattern)
		out, _ := Compile(test.output)
		instant, err := in.Parse(test.text)
		got, _ := out.Format(instant)
		if errors.Is(err, record.ErrUnknown) {
			got = "unknown"
		} else if errors.Is(err, ErrMismatch) {
			got = "mismatch"
		}
		if got != test.want {
			t.Errorf("%q as %q: got %q, want %q", test.text, test.pattern, got, test.want)
		}
	}
}

func TestWeekYearOfTheLastInstantIsUnknown(t *testing.T) {
	pattern, _ := Compile("YYYY")
	if text, err := pattern.Format(math.MaxInt64); !errors.Is(err, record.ErrUnknown) {
		t.Errorf("got %q, %v", text, err)
	}
}
