package endpoint

import (
	"fmt"

	"github.com/connectlint/connectlint/analyzer/connect"
)

// Problem is a mistake in a connector's own settings that no single key shows.
type Problem struct {
	Kind ProblemKind
	// Setting is the one at fault, or the one that makes a missing key necessary. Nil means the class.
	Setting *connect.Setting
	// Message names the value, the consequence and the fix.
	Message string
	// Keys are the others that it depends on. A finding on any of them explains the problem.
	Keys []string
	// Assumed tells that it rests on something that the files do not prove, such as a version.
	Assumed bool
	// Cause is a second line that explains it, perhaps in a worker's file. It may be nil.
	Cause *connect.Setting
}

// ProblemKind chooses the rule that reports a problem.
type ProblemKind int

// The kinds of problem.
const (
	// Conflict means that the connector is rejected or fails at start.
	Conflict ProblemKind = iota
	// NoEffect means that a setting is accepted, and the others keep it from working.
	NoEffect
	// NotCaptured means that a source's filter leaves out what it was meant to take.
	NotCaptured
	// OtherTables means that an outbox router gets rows that are no outbox's.
	OtherTables
	// BrokenQuery means that a JDBC source cannot track its position.
	BrokenQuery
	// Repeats means that a source sends the same rows again and again.
	Repeats
	// AltersBytes means that a mirror's converter changes what it copies.
	AltersBytes
)

// report adds a problem on a setting, and returns it for the caller to qualify at once.
func (c settingsCheck) report(kind ProblemKind, setting *connect.Setting, keys []string, format string, args ...any) *Problem {
	*c.problems = append(*c.problems, Problem{Kind: kind, Setting: setting, Keys: keys, Message: fmt.Sprintf(format, args...)})
	return &(*c.problems)[len(*c.problems)-1]
}

// sets is has for a key whose value we can see.
func (c settingsCheck) sets(key string) bool { return c.Config.Get(key).Filled() }
