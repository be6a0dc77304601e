package fix

import (
	"maps"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// Explains tells whether the intent is all that differs between two readings of the same files.
func (i *Intent) Explains(before, after *connect.Project) bool {
	if len(before.Broken) != len(after.Broken) || len(before.Skipped) != len(after.Skipped) {
		return false
	}
	return slices.EqualFunc(settingsOf(before), settingsOf(after), func(was, is []*connect.Setting) bool {
		return maps.Equal(i.outcome(was), new(Intent).outcome(is))
	})
}

// settingsOf lists all that each connector and worker has written down.
func settingsOf(project *connect.Project) (all [][]*connect.Setting) {
	for _, connector := range project.Connectors {
		all = append(all, slices.Concat(connector.Config.Settings, connector.Config.Shadowed, connector.Dropped))
	}
	for _, worker := range project.Workers {
		all = append(all, worker.Config.Settings)
	}
	return all
}

// outcome counts the keys and values that settings come to after the steps. A step reaches every
// connector that shares its setting's text, as through an anchor or an overlay.
func (i *Intent) outcome(settings []*connect.Setting) map[pair]int {
	counts := map[pair]int{}
	for _, setting := range settings {
		becomes := []pair{{setting.Key, setting.Value}}
		for _, step := range i.Steps {
			if step.setting != nil && step.setting.Key == setting.Key && SamePlace(step.setting.KeySpan, setting.KeySpan) {
				becomes = step.becomes
			}
		}
		for _, outcome := range becomes {
			counts[outcome]++
		}
	}
	return counts
}

// SamePlace compares spans across two readings of a file.
func SamePlace(a, b document.Span) bool {
	return a.File != nil && b.File != nil && a.File.Path == b.File.Path && a.Start == b.Start
}
