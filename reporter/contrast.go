package reporter

import (
	"cmp"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

const (
	unset = "not set"
	// anotherSecret stands for the new value of a secret, which would look the same as the old.
	anotherSecret = "another value"
	// maxContrast is the longest value that is shown whole beside its other version.
	maxContrast = 36
)

func settingText(value *string) string {
	if value == nil {
		return unset
	}
	return cmp.Or(*value, `""`)
}

// contrast writes a setting's two values. Of long ones, it leaves out the words that both start or
// end with, since clipping alone could hide the one item of a list that differs.
func contrast(setting report.SettingChange) (before, after string) {
	before, after = settingText(setting.Before), settingText(setting.After)
	if before == after {
		return clip(before, maxLabel), anotherSecret
	}
	if setting.Before == nil || setting.After == nil || max(len(before), len(after)) <= maxContrast {
		return clip(before, maxLabel), clip(after, maxLabel)
	}
	separators := ", "
	if !strings.ContainsAny(before+after, separators) {
		separators = "./"
	}
	shortest, head, tail := min(len(before), len(after)), 0, 0
	for head < shortest && before[head] == after[head] {
		head++
	}
	for tail < shortest-head && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	start := strings.LastIndexAny(before[:head], separators) + 1
	cut := func(value string) string {
		end := len(value) - tail
		if next := strings.IndexAny(value[end:], separators); next >= 0 {
			value = value[:end+next+1] + "…"
		}
		if start > 0 {
			value = "…" + value[start:]
		}
		return clip(value, maxLabel)
	}
	return cut(before), cut(after)
}
