package transform

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/record"
)

// headerToValue is HeaderToValue.
type headerToValue struct {
	headers, fields   []string
	moves, passesNull bool
	makesParents      change
	schemas           firstSchemas
}

func newHeaderToValue(o *options) Transform {
	h := &headerToValue{
		headers: o.rawList("headers"), fields: o.rawList("fields"), moves: o.value("operation").Is("move"),
		passesNull: !o.Versions.Before("2.4"), makesParents: o.since(debezium, "3.6"),
	}
	if operation := o.raw("operation"); o.Versions.Before("3.6") && operation != "copy" && operation != "move" {
		o.refuse("operation", "write it in lower case", `before Debezium 3.6, "operation" must be exactly "copy" or "move"`)
	}
	for _, key := range []string{"fields", "headers"} {
		if slices.ContainsFunc(o.rawList(key), func(item string) bool { return item == "" || strings.Contains(item, " ") }) {
			o.refuse(key, "separate the names with single commas", "%q has an item that is empty or holds a space", key)
		}
	}
	if len(h.headers) != len(h.fields) {
		o.refuse("fields", "give each header one field", `"fields" has %d items and "headers" has %d`, len(h.fields), len(h.headers))
	}
	return h.apply
}

func (h *headerToValue) apply(r *record.Record, _ *record.Notes) (bool, error) {
	if r.Value.Value == nil && h.passesNull {
		return true, nil
	}
	value, err := structIn(r.Value, "the value")
	if err != nil {
		return false, valueSide.unlessNull(r, err)
	}
	entries := h.entries(r)
	if len(entries) == 0 {
		return true, nil
	}
	if h.moves {
		r.Headers = slices.DeleteFunc(slices.Clone(r.Headers), func(header record.Header) bool { return slices.Contains(h.headers, header.Name) })
	}
	if unknown, _ := r.Value.Value.(*record.Unknown); unknown != nil {
		r.Value = unknownFrom(r.Value, !mayBeNull(r.Value))
		return true, nil
	}
	if slices.ContainsFunc(entries, func(entry headerEntry) bool { return entry.Schema == nil || len(entry.path) == 0 }) {
		return false, cannotTell("what becomes of a header with no schema or no field name")
	}
	if entries.needParents(value.Schema) && !h.makesParents.holds(r) {
		return false, cannotTell("what this version does with a path that the value lacks")
	}
	schema, err := h.schemas.get(value.Schema, func() (*record.Schema, error) { return entries.schema(rootName, value.Schema, 0) })
	if err == nil {
		value, err = entries.fill(rootName, value, schema, 0)
	}
	r.Value = record.Data{Schema: schema, Value: value}
	return err == nil, err
}

// entries are in the record's order. Headers that we cannot see come last.
func (h *headerToValue) entries(r *record.Record) (entries headerEntries) {
	for _, header := range r.Headers {
		if index := slices.Index(h.headers, header.Name); index >= 0 {
			entries = append(entries, headerEntry{splitAsJava(h.fields[index], "."), h.fields[index], header.Data, false})
		}
	}
	for i, name := range h.headers {
		if r.MoreHeaders && !slices.ContainsFunc(r.Headers, func(header record.Header) bool { return header.Name == name }) {
			entries = append(entries, headerEntry{splitAsJava(h.fields[i], "."), h.fields[i], record.Data{Schema: record.AnySchema, Value: &record.Unknown{}}, true})
		}
	}
	return entries
}
