package endpoint

import "github.com/connectlint/connectlint/analyzer/connect"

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
}

// ProblemKind chooses the rule that reports a problem.
type ProblemKind int

// The kinds of problem.
const (
	// Conflict means that the connector is rejected or fails at start.
	Conflict ProblemKind = iota
	// NoEffect means that a setting is accepted, and the others keep it from working.
	NoEffect
)
