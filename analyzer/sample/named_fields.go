package sample

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// The values that a template's cells start with.
const (
	exampleText         = "text"
	exampleNumber int64 = 1
	exampleTime   int64 = fixedTime
)

// namedFields collects the fields that a config expects, with a value for each that will run.
type namedFields struct {
	// key is nil unless a transform needs one.
	key, value *record.Map
	// within is where an ExtractField has led, and made maps the fields that transforms have
	// added to "", or to the name that they had.
	within    []string
	made      map[string]string
	flattened string
	// enveloped holds while the value is a change event, whose own fields are no columns.
	enveloped bool
}

// NamedColumns returns the fields that a config expects its rows to have. One that holds others is a map.
func NamedColumns(c *connect.Connector) *record.Map {
	return addNamedFields(c, &record.Map{Linked: true}).value
}

func fieldsNamedBy(c *connect.Connector) *namedFields {
	n := addNamedFields(c, &record.Map{Linked: true, Entries: []record.Entry{{Key: "id", Value: exampleNumber}}})
	if len(n.value.Entries) == 1 {
		n.value.Put("name", exampleText)
	}
	if ExpectsChanges(c) {
		n.key = nil
	}
	return n
}

func addNamedFields(c *connect.Connector, value *record.Map) *namedFields {
	n := &namedFields{value: value, made: map[string]string{}, enveloped: ExpectsChanges(c)}
	if c.Direction != report.Sink {
		n.ownKeys(c.Component)
	}
	for _, transform := range c.Transforms {
		n.transform(transform)
	}
	if c.Direction == report.Sink {
		n.ownKeys(c.Component)
	}
	return n
}

func (n *namedFields) ownKeys(connector *connect.Component) {
	for _, key := range []string{"incrementing.column.name", "pk.fields", "primary.key.fields"} {
		if !connector.Get("pk.mode").Is("kafka") {
			n.add(itemsOf(connector, key), exampleNumber, false)
		}
	}
	n.add(itemsOf(connector, "timestamp.column.name", "timestamp.field"), exampleTime, false)
	n.add(itemsOf(connector, "fields.whitelist", "field.include.list", "partition.field.name"), exampleText, false)
	for _, key := range []string{"column.include.list", "message.key.columns"} {
		for _, item := range strings.FieldsFunc(connector.Config.Get(key).Text, func(r rune) bool { return r == ',' || r == ';' }) {
			for _, name := range endpoint.ExamplesOf(strings.TrimSpace(item[strings.LastIndexByte(item, ':')+1:])) {
				if name = name[strings.LastIndexByte(name, '.')+1:]; !strings.Contains(name, endpoint.MadeUpName) {
					put(n.value, []string{name}, exampleText)
				}
			}
		}
	}
}

// itemsOf leaves out what is only a default, and whatever holds a placeholder.
func itemsOf(plugin *connect.Component, keys ...string) (items []string) {
	for _, key := range keys {
		if value := plugin.Config.Get(plugin.Prefix + key); value.Filled() {
			items = append(items, value.Items()...)
		}
	}
	return items
}

func (n *namedFields) transform(t *connect.Component) {
	class := t.FullClass()
	name, _, _ := strings.Cut(class[strings.LastIndexByte(class, '.')+1:], "$")
	nested := t.Get("field.syntax.version").Is("V2")
	if t.Variant == "Key" {
		n.keyFields(t, name)
		return
	}
	switch name {
	case "ExtractNewRecordState", "ExtractNewDocumentState":
		n.enveloped = false
		n.add(itemsOf(t, "route.by.field"), exampleText, false)
	case "EventRouter":
		n.outbox(t)
	case "Cast":
		n.add(firstHalves(itemsOf(t, "spec")), exampleNumber, false)
	case "TimestampConverter":
		n.add(itemsOf(t, "field"), exampleTime, false)
	case "ReplaceField":
		n.replaceField(t)
	case "Flatten":
		n.flattened = t.Get("delimiter").Text
	case "InsertField":
		for _, field := range itemsOf(t, "static.field", "topic.field", "partition.field", "offset.field", "timestamp.field") {
			n.made[strings.TrimRight(field, "?!")] = ""
		}
	case "HoistField":
		n.made[t.Get("field").Text] = ""
	case "ExtractField":
		n.extractField(t.Get("field").Text, nested)
	default:
		n.add(itemsOf(t, "field", "fields"), exampleText, nested)
	}
	if name == "ValueToKey" {
		n.made[keyColumn] = ""
	}
}

func (n *namedFields) keyFields(t *connect.Component, name string) {
	if _, built := n.made[keyColumn]; built || name == "HoistField" {
		n.made[keyColumn] = ""
		return
	}
	n.key = cmp.Or(n.key, &record.Map{Linked: true})
	for _, field := range slices.Concat(itemsOf(t, "field", "fields", "include", "exclude"), firstHalves(itemsOf(t, "spec", "renames"))) {
		n.key.Put(field, exampleNumber)
	}
	if name == "ExtractField" {
		n.made[keyColumn] = ""
	}
}

func (n *namedFields) outbox(t *connect.Component) {
	n.enveloped = false
	for _, key := range []string{"table.field.event.id", "table.field.event.key", "route.by.field"} {
		n.add([]string{t.Get(key).Text}, exampleText, false)
	}
	n.add([]string{t.Get("table.field.event.payload").Text}, `{"a":1}`, false)
	n.add(itemsOf(t, "table.field.event.timestamp"), exampleTime, false)
	n.add(firstHalves(itemsOf(t, "table.fields.additional.placement")), exampleText, false)
	// What follows sees the payload.
	n.enveloped = true
}

func (n *namedFields) replaceField(t *connect.Component) {
	n.add(itemsOf(t, "include", "whitelist", "exclude", "blacklist"), exampleText, false)
	for _, rename := range itemsOf(t, "renames") {
		if from, to, found := strings.Cut(rename, ":"); found {
			n.add([]string{from}, exampleText, false)
			n.made[to] = from
		}
	}
}

func (n *namedFields) extractField(field string, nested bool) {
	if _, made := n.made[field]; n.enveloped || made {
		n.enveloped = false
		return
	}
	path := n.pathOf(field, nested)
	put(n.value, path, exampleText)
	n.within = path
}

func firstHalves(pairs []string) (names []string) {
	for _, pair := range pairs {
		if name, _, found := strings.Cut(pair, ":"); found {
			names = append(names, strings.TrimSpace(name))
		}
	}
	return names
}

func (n *namedFields) add(names []string, example any, nested bool) {
	for _, name := range names {
		if former, made := n.made[name]; made {
			name = former
		}
		// Debezium's added fields start with two underscores.
		if name != "" && !n.enveloped && !strings.HasPrefix(name, "__") {
			put(n.value, n.pathOf(name, nested), example)
		}
	}
}

func (n *namedFields) pathOf(name string, nested bool) []string {
	switch {
	case nested:
		return slices.Concat(n.within, strings.Split(strings.ReplaceAll(name, "`", ""), "."))
	case n.flattened != "" && n.flattened != "_":
		// A name with an underscore is as likely a column's own, and that works too.
		return slices.Concat(n.within, strings.Split(name, n.flattened))
	}
	return slices.Concat(n.within, []string{name})
}

// put lets a more particular example replace plain text, and fields replace either.
func put(fields *record.Map, path []string, example any) {
	present := valueAt(fields, path[0])
	inner, isMap := present.(*record.Map)
	switch {
	case len(path) > 1:
		if !isMap {
			inner = &record.Map{Linked: true}
			fields.Put(path[0], inner)
		}
		put(inner, path[1:], example)
	case present == nil || present == exampleText:
		fields.Put(path[0], example)
	}
}
