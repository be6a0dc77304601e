package report

import (
	"fmt"
	"strings"
)

// BugError words a panic, and names the files that set it off if they are known.
func BugError(cause string, files []string) error {
	if len(files) == 0 {
		return fmt.Errorf("a bug in connectlint stopped the run (%s); please report it", cause)
	}
	return fmt.Errorf("a bug in connectlint kept it from checking %s (%s); please report it, and use exclude in the settings until it is fixed", strings.Join(files, ", "), cause)
}
