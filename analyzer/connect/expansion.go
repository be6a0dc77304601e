package connect

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/document"
)

// Expansion is a variable that a shell or Compose replaces in a setting's value.
type Expansion struct {
	document.Expansion
	Key string
	// Assigned tells that the script sets the variable, and MayBeInherited that a file that it loads may.
	Assigned, MayBeInherited bool
	// UsedElsewhere tells that the script also reads it where no plugin would.
	UsedElsewhere bool
}

// ReadsVariables tells whether a plugin may give a ${name} or a $1 in this key's value its own meaning.
func ReadsVariables(key string) bool {
	return strings.HasSuffix(key, "format") || strings.HasSuffix(key, "replacement")
}
