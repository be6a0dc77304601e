package report

import (
	"fmt"
	"slices"
)

// Severity is how certain a finding is.
type Severity int

const (
	// Note is advice.
	Note Severity = iota + 1
	// Warning is wrong under a stated, likely assumption.
	Warning
	// Error is proved by the files.
	Error
	// Never is a threshold that no finding reaches.
	Never
)

var severityNames = []string{Note: "note", Warning: "warning", Error: "error", Never: "never"}

func (s Severity) String() string { return severityNames[s] }

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name, or "never".
func (s *Severity) UnmarshalText(text []byte) error {
	index := slices.Index(severityNames, string(text))
	if index < int(Note) {
		return fmt.Errorf("%q is not error, warning, note or never", text)
	}
	*s = Severity(index)
	return nil
}
