package endpoint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// capture is a Debezium source connector.
type capture struct {
	Source
	*debeziumOrigin
	connector *connect.Connector
}

func captureOf(c *connect.Connector) capture {
	return capture{SourceOf(c), originOf(c.Component.FullClass()), c}
}

// bySchema tells whether filters name a table by its schema, and not by its database.
func (d capture) bySchema() bool { return slices.Contains(d.topic, "schema") }

// keepsHistory tells whether the connector records DDL, and so can publish it.
func (d capture) keepsHistory() bool { return d.name != "postgresql" && d.name != "mongodb" }

// beforeTwo tells whether the config is one for Debezium 1.
func (d capture) beforeTwo() bool {
	prefix := d.prefix().Setting
	return d.config.Versions.Before("2.0") || prefix != nil && prefix.Key != "topic.prefix"
}

// includes returns the include list of a level such as "table", under the name that this version reads.
func (d capture) includes(level string) connect.Value {
	return d.filter(level+".include.list", level+".whitelist")
}

func (d capture) excludes(level string) connect.Value {
	return d.filter(level+".exclude.list", level+".blacklist")
}

func (d capture) filter(key, former string) connect.Value {
	if d.config.Config.Setting(former) != nil && d.beforeTwo() {
		return d.first(key, former)
	}
	return d.config.Config.Get(key)
}

// levels returns the words of the two filters that choose what is captured, the wider one first.
func (d capture) levels() (outer, inner string) {
	switch {
	case d.name == "mongodb":
		return "database", "collection"
	case d.bySchema():
		return "schema", "table"
	}
	return "database", "table"
}

func debeziumEmits(c *connect.Connector) []Probe {
	d := captureOf(c)
	_, level := d.levels()
	list := d.includes(level)
	tables, rest := d.tables(list)
	probes := make([]Probe, 0, 3*len(tables)+1)
	for _, table := range tables {
		probes = d.appendChanges(probes, table, d.tableTopic(table), list.Setting)
	}
	if rest != nil {
		probes = d.appendChanges(probes, d.someTable(), *rest, list.Setting)
	}
	probes = d.appendSideRecords(probes)
	// Debezium's own headers depend on the version and the event, and matter only to a config that names one.
	if slices.ContainsFunc(c.Config.Settings, func(s *connect.Setting) bool { return strings.Contains(s.Value, "__debezium.") }) {
		for i := range probes {
			probes[i].Record.MoreHeaders = true
		}
	}
	return probes
}

// appendChanges follows EventDispatcher, whose records have no partition and no timestamp.
func (d capture) appendChanges(probes []Probe, table Table, topic record.Topic, list *connect.Setting) []Probe {
	var keyColumns *record.Schema
	table.Row, keyColumns = d.columnsOf(table)
	envelope := NewEnvelope(table)
	row, snapshot, skipped := envelope.UnknownRow(), d.config.Get("snapshot.mode"), d.config.Get("skipped.operations")
	r := record.Record{Topic: topic, Key: unseen(envelope.KeySchema(keyColumns))}
	streams := func(op string) bool { return !snapshot.Is("initial_only") && !slices.Contains(skipped.Items(), op) }

	change := Change{Op: "r", After: row}
	if streams("c") {
		change.Op = "c"
	}
	r.Value = envelope.Event(change)
	probes = append(probes, Probe{Row, r, list})
	if !streams("d") {
		return probes
	}
	if snapshot.Unknown || skipped.Unknown {
		r.Assume("deletes are captured")
	}
	change = Change{Op: "d", Before: row}
	if mode := d.config.Get("capture.mode"); d.name == "mongodb" && !mode.Unknown && !strings.HasSuffix(mode.Text, "pre_image") {
		change.Before = nil
	}
	r.Value = envelope.Event(change)
	probes = append(probes, Probe{Delete, r, list})
	if !d.Tombstones() {
		return probes
	}
	tombstones := d.config.Get("tombstones.on.delete")
	if tombstones.Unknown {
		r.Assume("tombstones.on.delete is true")
	}
	r.Value = record.Data{}
	return append(probes, Probe{Tombstone, r, cmp.Or(tombstones.Setting, list)})
}
