package transform

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/record"
)

const (
	deleteModeKey = "delete.tombstone.handling.mode"
	deletedField  = "__deleted"
)

// deleteAction is what an unwrap makes of a delete event.
type deleteAction uint8

const (
	// nullDelete is a null value that keeps the row's schema.
	nullDelete deleteAction = iota
	dropDelete
	rewriteDelete
	tombstoneDelete
)

// deletePolicy is Debezium's DefaultDeleteHandlingStrategy or LegacyDeleteHandlingStrategy. Each
// assumption is set if some possible version treats that kind of record in another way.
type deletePolicy struct {
	action                       deleteAction
	keepsTombstones              bool
	onDelete, onTombstone, onRow change
}

func (o *options) deletePolicy() deletePolicy {
	if mode := o.value(deleteModeKey); mode.Setting != nil {
		if mode.Is("delete-to-tombstone") && o.Versions.Before("3.2") {
			o.refuse(deleteModeKey, `use "tombstone", or Debezium 3.2 or later`, `version %s has no mode "delete-to-tombstone"`, o.Versions.Newest)
		}
		return deletePolicy{action: deleteActionOf(mode.Text), keepsTombstones: mode.Is("rewrite-with-tombstone")}
	}
	mode, modeSet := o.retired("delete.handling.mode")
	drops, dropsSet := o.retired("drop.tombstones")
	if current := o.since(debezium, "3.2"); current.made && !modeSet.made && !dropsSet.made {
		return deletePolicy{action: nullDelete, onDelete: current}
	}
	older := modeSet
	if !older.made {
		older = dropsSet
	}
	policy := deletePolicy{action: deleteActionOf(mode.Text), keepsTombstones: drops.False()}
	if policy.action != nullDelete {
		policy.onDelete = older
	}
	if policy.action == rewriteDelete {
		policy.onRow = older
	}
	if policy.keepsTombstones {
		policy.onTombstone = older
	}
	return policy
}

func deleteActionOf(mode string) deleteAction {
	switch strings.ToLower(mode) {
	case "drop":
		return dropDelete
	case "rewrite", "rewrite-with-tombstone":
		return rewriteDelete
	case "delete-to-tombstone":
		return tombstoneDelete
	}
	return nullDelete
}

func (p *deletePolicy) keepsTombstone(r *record.Record) bool {
	p.onTombstone.holds(r)
	return p.keepsTombstones
}

// keepsEvent tells whether a change event stays.
func (p *deletePolicy) keepsEvent(r *record.Record, isDelete bool) bool {
	if isDelete {
		p.onDelete.holds(r)
	} else {
		p.onRow.holds(r)
	}
	return !isDelete || p.action != dropDelete
}
