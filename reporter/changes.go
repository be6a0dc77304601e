package reporter

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// This file arranges a change's reviews, for the terminal and Markdown alike.

const (
	maxEffectsOfCause     = 5
	maxConnectorsOfEffect = 3
)

// change is one connector that differs from the base, or all that differ for one cause.
type change struct {
	connectors []*report.Connector
	removed    bool
}

func (c change) shared() bool { return len(c.connectors) > 1 }

// drawn tells whether there is more to show than a sentence.
func (c change) drawn() bool { return !c.removed && c.connectors[0].Change >= report.Modified }

// changesOf lists first the changes that bring a finding about the change, and last the harmless ones.
func changesOf(r *report.Report) []change {
	var changes []change
	byCause := map[string]int{}
	for i := range r.Connectors {
		c := &r.Connectors[i]
		cause := reviewOf(c).Cause
		if position, listed := byCause[cause]; listed && c.Change == report.Modified {
			changes[position].connectors = append(changes[position].connectors, c)
		} else if c.Change != report.Unchanged {
			if cause != "" && c.Change == report.Modified {
				byCause[cause] = len(changes)
			}
			changes = append(changes, change{connectors: []*report.Connector{c}})
		}
	}
	for i := range r.Removed {
		changes = append(changes, change{connectors: []*report.Connector{&r.Removed[i]}, removed: true})
	}
	dangerous := map[[2]string]bool{}
	for i := range r.Findings {
		if f := &r.Findings[i]; f.NeedsApproval() {
			dangerous[[2]string{f.File, f.Connector}] = true
		}
	}
	calm := func(c *report.Connector) int {
		endangers := func(layer report.Extent) bool { return dangerous[[2]string{layer.File, c.Name}] }
		if dangerous[[2]string{c.File, c.Name}] || slices.ContainsFunc(c.Layers, endangers) {
			return 0
		}
		return [...]int{report.Unchanged: 1, report.Modified: 2, report.Added: 3, report.Reformatted: 4}[c.Change]
	}
	for _, c := range changes {
		slices.SortStableFunc(c.connectors, func(a, b *report.Connector) int { return cmp.Compare(calm(a), calm(b)) })
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(calm(a.connectors[0]), calm(b.connectors[0])) })
	return changes
}

// reviewOf is empty where the base could not be read.
func reviewOf(c *report.Connector) report.Review {
	if c.Review == nil {
		return report.Review{}
	}
	return *c.Review
}

// effectOf is the sentence that a connector's review opens with.
func effectOf(c *report.Connector) string {
	return cmp.Or(reviewOf(c).Effect, [...]string{
		report.Unchanged: "it no longer runs", report.Reformatted: "formatting only: nothing changes at run time",
		report.Modified: "it runs differently", report.Added: "it is new",
	}[c.Change])
}

// aftermath is a removed connector's effect, to follow words that already say that it was removed.
func aftermath(c *report.Connector) string {
	return fullStop(strings.TrimPrefix(effectOf(c), "removed: "))
}

func fullStop(sentence string) string { return strings.TrimSuffix(sentence, ".") + "." }

// facts say what a connector is, and why it is shown.
func facts(c *report.Connector) []string {
	words := []string{role(c)}
	if cause := reviewOf(c).Cause; cause != "" {
		return append(words, "changed by "+cause)
	} else if c.Change != report.Unchanged {
		return append(words, changeName(c.Change))
	}
	return words
}

// headline opens a change that several connectors share.
func (c change) headline() string {
	return reviewOf(c.connectors[0]).Cause + " changes " + count(len(c.connectors), "connector")
}

// effects gives a line to each different effect of a shared change.
func (c change) effects() []string {
	groups := groupBy(c.connectors, effectOf)
	lines := convert(groups[:min(len(groups), maxEffectsOfCause)], func(alike []*report.Connector) string {
		names := convert(alike, func(c *report.Connector) string { return `"` + clip(c.Name, maxLabel) + `"` })
		return series(capped(names, maxConnectorsOfEffect)) + ": " + fullStop(effectOf(alike[0]))
	})
	if len(groups) > maxEffectsOfCause {
		lines = append(lines, "and "+count(len(groups)-maxEffectsOfCause, "other effect"))
	}
	return lines
}

// settings lists each setting that the change alters once, and counts its connectors if not all have it.
func (c change) settings() []report.SettingChange {
	var all []report.SettingChange
	for _, connector := range c.connectors {
		all = append(all, reviewOf(connector).Settings...)
	}
	identity := func(s report.SettingChange) [4]string {
		return [4]string{s.Key, settingText(s.Before), settingText(s.After), s.Origin}
	}
	return convert(groupBy(all, identity), func(alike []report.SettingChange) report.SettingChange {
		setting := alike[0]
		if len(alike) < len(c.connectors) {
			setting.Origin = strings.TrimPrefix(setting.Origin+", for "+count(len(alike), "connector"), ", ")
		}
		return setting
	})
}

// recordsOf merges the records that differ in the same way.
func recordsOf(c *report.Connector) []report.RecordChange {
	identity := func(record report.RecordChange) string {
		return strings.Join(convert(record.Differences, func(d report.Difference) string { return d.Aspect + "\x00" + d.Before + "\x00" + d.After }), "\x00")
	}
	return convert(groupBy(reviewOf(c).Records, identity), func(alike []report.RecordChange) report.RecordChange {
		titles := convert(alike, func(record report.RecordChange) string { return record.Title })
		return report.RecordChange{Title: series(capped(titles, 2)), Differences: alike[0].Differences}
	})
}

// groupBy keeps groups, and their items, in the order that they first appear.
func groupBy[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	positions := map[K]int{}
	for _, item := range items {
		identity := key(item)
		if _, listed := positions[identity]; !listed {
			positions[identity], groups = len(groups), append(groups, nil)
		}
		groups[positions[identity]] = append(groups[positions[identity]], item)
	}
	return groups
}
