package transform

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/record"
)

// insertion is one of InsertField's "*.field" settings.
type insertion struct {
	key, name string
	schema    *record.Schema
}

type insertField struct {
	insertions []insertion
	static     any
	nulls      nullPolicy
	schemas    schemaCache[*record.Schema]
}

func newInsertField(o *options) Transform {
	f := &insertField{nulls: o.nullPolicy()}
	for _, kind := range []insertion{
		{key: "topic.field", schema: record.Required(record.String)},
		{key: "partition.field", schema: record.Required(record.Int32)},
		{key: "offset.field", schema: record.Required(record.Int64)},
		{key: "timestamp.field", schema: record.TimestampSchema},
		{key: "static.field", schema: record.Required(record.String)},
	} {
		if o.has(kind.key) {
			name, required := strings.CutSuffix(o.text(kind.key), "!")
			if !required {
				name = strings.TrimSuffix(name, "?")
			}
			schema := *kind.schema
			schema.Optional = !required
			f.insertions = append(f.insertions, insertion{kind.key, name, &schema})
		}
	}
	if len(f.insertions) == 0 {
		o.refuse("type", `set "static.field", "topic.field", "partition.field", "offset.field" or "timestamp.field"`, "it names no field to insert")
	}
	if o.has("static.field") {
		f.static = o.text("static.value")
	}
	if o.has("static.field") && !o.has("static.value") {
		o.refuse("static.field", `set "static.value"`, `"static.field" has no value to insert`)
	}
	return fieldEdit{side: o.side(), passesNull: true, onMap: f.onMap, onStruct: f.onStruct}.apply
}

// valueFor returns nil for a partition or a timestamp that the record lacks.
func (f *insertField) valueFor(r *record.Record, in insertion, notes *record.Notes) (any, error) {
	switch in.key {
	case "topic.field":
		if r.Topic.Kind != record.ExactTopic {
			return &record.Unknown{Type: record.String, NotNull: true}, nil
		}
		return r.Arena.Name(r.Topic.Name), nil
	case "partition.field":
		return numberValue(r.Partition, record.Int32), nil
	case "offset.field":
		if !r.InSink {
			return nil, withFix(record.Faultf(record.BadConfig, in.key, "a source's records have no offset yet"), `remove "offset.field"`)
		}
		return numberValue(record.Number{Value: r.Offset.Value, Presence: record.Present, Unknown: r.Offset.Unknown || r.Offset.Presence == record.Possible}, record.Int64), nil
	case "timestamp.field":
		if r.Timestamp.Presence == record.Absent {
			notes.Skip(record.NoTimestamp, in.key, in.name)
		}
		return numberValue(r.Timestamp, record.Int64), nil
	}
	return f.static, nil
}

func numberValue(number record.Number, kind record.Type) any {
	switch {
	case number.Presence == record.Absent:
		return nil
	case number.Unknown || number.Presence == record.Possible:
		return &record.Unknown{Type: kind, NotNull: number.Presence == record.Present}
	}
	return record.Narrow(number.Value, kind)
}

func (f *insertField) onMap(r *record.Record, source *record.Map, notes *record.Notes) (*record.Map, error) {
	extended := r.Arena.Copy(source, len(f.insertions))
	for _, in := range f.insertions {
		value, err := f.valueFor(r, in, notes)
		if err != nil {
			return nil, err
		}
		if mayBeNull(record.Data{Value: value}) {
			putEntry(extended, record.Entry{Key: in.name, Value: blurred(value), Maybe: true})
		} else if value != nil {
			putEntry(extended, record.Entry{Key: r.Arena.Name(in.name), Value: value})
		}
	}
	return extended, nil
}

func (f *insertField) onStruct(r *record.Record, source *record.Struct, notes *record.Notes) (*record.Struct, error) {
	schema, err := f.schemas.get(source.Schema, f.extend)
	if err != nil {
		return nil, err
	}
	extended, err := f.nulls.rebuild(r.Arena, source, schema, unedited)
	if err != nil {
		return nil, err
	}
	for _, in := range f.insertions {
		value, err := f.valueFor(r, in, notes)
		if err != nil {
			return nil, err
		}
		if millis, isLong := value.(int64); isLong && in.schema.IsLogical() {
			value = record.Instant(millis)
		}
		extended.Values[schema.Index(in.name)] = value
	}
	return extended, nil
}

func (f *insertField) extend(source *record.Schema) (*record.Schema, error) {
	schema := copyBasics(source, record.StructType)
	schema.Fields = slices.Clone(source.Fields)
	for _, in := range f.insertions {
		if err := addField(schema, record.Field{Name: in.name, Schema: in.schema}, in.key); err != nil {
			return nil, err
		}
	}
	return schema, nil
}
