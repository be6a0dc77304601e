package transform

import (
	"cmp"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// metadataList is add.fields or add.headers: the parts of an envelope that an unwrap keeps.
type metadataList struct {
	key   string
	items []metadataItem
	// skipsMissing is false where a name that the envelope lacks throws.
	skipsMissing bool
	schemas      schemaCache[[]record.Field]
}

// metadataItem is AbstractExtractNewRecordState.FieldReference.
type metadataItem struct {
	// block is empty for a field of the envelope itself.
	block, field, newName string
}

func (o *options) metadataList(key string) *metadataList {
	list := &metadataList{key: key, skipsMissing: !o.Versions.Before("2.3")}
	if o.raw(key) == "" {
		return list
	}
	prefix := o.raw(key + ".prefix")
	for _, text := range o.rawList(key) {
		item, valid := parseMetadataItem(text)
		if !valid {
			o.refuse(key, `write "field" or "field:new_name"`, "%q has the malformed item %s", key, connect.Quote(text))
		}
		item.newName = prefix + item.newName
		list.items = append(list.items, item)
	}
	return list
}

func parseMetadataItem(text string) (item metadataItem, valid bool) {
	parts := splitAsJava(text, ":")
	if len(parts) != 1 && len(parts) != 2 {
		return item, false
	}
	switch path := splitAsJava(parts[0], "."); len(path) {
	case 0:
		return item, false
	case 1:
		item = metadataItem{blockOf(path[0]), path[0], path[0]}
	default:
		// No envelope has a block with an empty name, and the dot keeps it from meaning the envelope.
		item = metadataItem{cmp.Or(path[0], "."), path[1], path[0] + "_" + path[1]}
	}
	if len(parts) == 2 {
		item.newName = parts[1]
	}
	return item, true
}

func blockOf(field string) string {
	switch field {
	case "op", "ts_ms", "ts_us", "ts_ns":
		return ""
	case "id", "data_collection_order", "total_order":
		return "transaction"
	case "updateDescription":
		return field
	}
	return "source"
}

// fields returns a field for each item. One that the envelope lacks has no schema.
func (l *metadataList) fields(envelope *record.Schema) ([]record.Field, error) {
	return l.schemas.get(envelope, func(envelope *record.Schema) ([]record.Field, error) {
		fields := make([]record.Field, len(l.items))
		for i, item := range l.items {
			schema, presence, err := l.find(item, envelope)
			if err != nil {
				return nil, err
			}
			if presence != record.Absent {
				// Debezium copies a schema without its fields, elements or default.
				fields[i] = record.Field{Name: item.newName, Schema: copyBasics(schema, schema.Type), Maybe: presence == record.Possible}
				fields[i].Schema.Optional, fields[i].Schema.Rest = true, record.Rest{}
			}
		}
		return fields, nil
	})
}

func (l *metadataList) find(item metadataItem, envelope *record.Schema) (*record.Schema, record.Presence, error) {
	block, presence := envelope, record.Present
	if item.block != "" {
		block, presence = envelope.Lookup(item.block)
	}
	switch {
	case presence == record.Absent:
		return nil, presence, absentMetadata(l.key, item.block)
	case block.Type == record.UnknownType:
		return record.AnySchema, record.Possible, nil
	case block.Type != record.StructType:
		return nil, presence, record.Faultf(record.NoFields, l.key, "field %s is no struct", connect.Quote(item.block)).At(item.block)
	}
	schema, presence := block.Lookup(item.field)
	if presence == record.Absent {
		schema, presence = envelope.Lookup(item.field)
	}
	switch {
	case presence == record.Absent && !l.skipsMissing:
		return nil, presence, absentMetadata(l.key, item.field)
	case presence != record.Absent && (schema.Type == record.ArrayType || schema.Type == record.MapType):
		return nil, presence, cannotTell("what becomes of the list or map " + connect.Quote(item.field))
	}
	return schema, presence, nil
}

func absentMetadata(key, field string) error {
	return record.Faultf(record.MissingField, key, "the change event has no field %s", connect.Quote(field)).At(field)
}

// value reads an item that the envelope has, or may have.
func (item metadataItem) value(event *record.Struct, schema *record.Schema) any {
	block := record.Data{Value: event}
	if item.block != "" {
		block, _ = event.Lookup(item.block)
	}
	switch block := block.Value.(type) {
	case *record.Struct:
		data, presence := block.Lookup(item.field)
		if presence == record.Absent {
			data, _ = event.Lookup(item.field)
		}
		return data.Value
	case *record.Unknown:
		return &record.Unknown{Type: schema.Type}
	}
	return nil
}

// each visits the items that an event has, and notes the others.
func (l *metadataList) each(event *record.Struct, notes *record.Notes, visit func(record.Field, any) error) error {
	fields, err := l.fields(event.Schema)
	for i := 0; err == nil && i < len(fields); i++ {
		if fields[i].Schema == nil {
			notes.Skip(record.MissingField, l.key, l.items[i].field)
		} else {
			err = visit(fields[i], l.items[i].value(event, fields[i].Schema))
		}
	}
	return err
}

// addAsHeaders takes a nil event for a tombstone.
func (l *metadataList) addAsHeaders(r *record.Record, event *record.Struct, notes *record.Notes) error {
	if len(l.items) == 0 {
		return nil
	}
	r.Headers = slices.Grow(slices.Clip(r.Headers), len(l.items))
	if event != nil {
		return l.each(event, notes, func(field record.Field, value any) error {
			r.Headers = append(r.Headers, record.Header{Name: field.Name, Data: record.Data{Schema: field.Schema, Value: value}})
			return nil
		})
	}
	for _, item := range l.items {
		if item.field == "op" {
			r.Headers = append(r.Headers, record.Header{Name: item.newName, Data: record.Data{Schema: record.Required(record.String), Value: "d"}})
		}
	}
	return nil
}

// addToSchema extends a schema that is still being built.
func (l *metadataList) addToSchema(schema *record.Schema, event *record.Struct) error {
	return l.each(event, nil, func(field record.Field, _ any) error { return addField(schema, field, l.key) })
}

// addToStruct fills the fields that addToSchema made.
func (l *metadataList) addToStruct(row, event *record.Struct, notes *record.Notes) error {
	return l.each(event, notes, func(field record.Field, value any) error { return putField(row, field.Name, value, l.key) })
}
