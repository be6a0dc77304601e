package reporter

import (
	"bytes"

	"github.com/connectlint/connectlint/analyzer/report"
)

// The marks of a difference, which do not rely on colour.
const (
	addedMark   = "+"
	removedMark = "-"
	changedMark = "~"
)

type difference struct {
	mark, path    string
	before, after report.JSON
}

// changesBetween pairs members by name, and those of one name in order, as headers need.
func changesBetween(before, after []member) (changes []difference) {
	paired := make([]bool, len(before))
	next := 0
	for _, now := range after {
		old := findUnpaired(before, paired, now.name, next)
		if old < 0 {
			changes = append(changes, difference{addedMark, now.name, nil, now.value})
			continue
		}
		if paired[old], next = true, old+1; !sameJSON(before[old].value, now.value) {
			changes = append(changes, difference{changedMark, now.name, before[old].value, now.value})
		}
	}
	for i, old := range before {
		if !paired[i] {
			changes = append(changes, difference{removedMark, old.name, old.value, nil})
		}
	}
	return changes
}

// findUnpaired starts where the last search ended, since most members keep their order.
func findUnpaired(members []member, paired []bool, name string, start int) int {
	for step := range members {
		if i := (start + step) % len(members); !paired[i] && members[i].name == name {
			return i
		}
	}
	return -1
}

// sameJSON ignores the order of fields, which a Java map does not keep.
func sameJSON(a, b report.JSON) bool {
	switch {
	case bytes.Equal(a, b):
		return true
	case len(a) == len(b) && a.IsObject() && b.IsObject():
		return changesBetween(membersOf(a), membersOf(b)) == nil
	}
	return len(a)+len(b) == len("null") && a.String() == b.String()
}

// fieldChanges appends the differences between two objects, down to the fields that differ.
func fieldChanges(changes []difference, prefix string, before, after report.JSON) []difference {
	for _, change := range changesBetween(membersOf(before), membersOf(after)) {
		if change.path = prefix + change.path; change.before.IsObject() && change.after.IsObject() {
			changes = fieldChanges(changes, change.path+".", change.before, change.after)
		} else {
			changes = append(changes, change)
		}
	}
	return changes
}

func membersOf(object report.JSON) []member {
	members := make([]member, 0, 12)
	for name, value := range object.Members() {
		members = append(members, member{name, value})
	}
	return members
}
