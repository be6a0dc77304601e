package rules

import (
	"fmt"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/fix"
)

// fixedBy offers a fix. A rule calls it only when there is exactly one right edit.
func (f *Finding) fixedBy(title string, steps ...fix.Step) *Finding {
	f.Fix = &fix.Intent{Title: title, Steps: steps}
	return f
}

// setTo offers another value for the finding's setting. It leaves a secret alone, and offers nothing for "".
func (f *Finding) setTo(value string) *Finding {
	if value == "" || f.Setting.Shown() != f.Setting.Value {
		return f
	}
	return f.fixedBy(fmt.Sprintf("set %s to %s", keyOf(f.Setting), connect.Quote(value)), fix.Set(f.Setting, value))
}

// renameTo offers another key for the finding's setting, and nothing for "".
func (f *Finding) renameTo(key string) *Finding {
	if key == "" {
		return f
	}
	return f.fixedBy(fmt.Sprintf("rename %s to %s", keyOf(f.Setting), connect.Quote(key)), fix.Rename(f.Setting, key))
}
