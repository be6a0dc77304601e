package transform

import (
	"errors"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// maxCachedSchemas bounds memory when every record brings a schema of its own.
const maxCachedSchemas = 64

// schemaCache remembers what a transform derives from an input schema. The zero value is ready.
type schemaCache[Derived any] struct {
	derived map[*record.Schema]Derived
}

func (c *schemaCache[Derived]) get(schema *record.Schema, derive func(*record.Schema) (Derived, error)) (Derived, error) {
	if derived, found := c.derived[schema]; found {
		return derived, nil
	}
	derived, err := derive(schema)
	if err == nil {
		if c.derived == nil || len(c.derived) == maxCachedSchemas {
			c.derived = map[*record.Schema]Derived{}
		}
		c.derived[schema] = derived
	}
	return derived, err
}

// copyBasics is SchemaUtil.copySchemaBasics: a required schema with no default and no fields. A
// struct stays as open as it was.
func copyBasics(source *record.Schema, kind record.Type) *record.Schema {
	return &record.Schema{Type: kind, Name: source.Name, Version: source.Version, Doc: source.Doc, Parameters: source.Parameters, Rest: source.Rest}
}

// addField is SchemaBuilder.field, and blames key for a name that it refuses. A clash with a field
// that may not exist is not certain, so one field of an unknown type then stands for both.
func addField(schema *record.Schema, field record.Field, key string) error {
	var fault *record.Fault
	switch index := schema.Index(field.Name); {
	case field.Name == "":
		fault = record.Faultf(record.BadData, key, "a struct cannot have a field with an empty name")
	case index < 0:
		schema.Fields = append(schema.Fields, field)
		return nil
	case field.Maybe && schema.Fields[index].Maybe:
		schema.Fields[index].Schema = record.AnySchema
		return nil
	case field.Maybe:
		return nil
	case schema.Fields[index].Maybe:
		schema.Fields[index] = field
		return nil
	default:
		fault = record.Faultf(record.BadData, key, "the struct would have two fields named %s", connect.Quote(field.Name)).At(field.Name)
		fault.Fix = "choose another name, or remove that field first"
	}
	fault.Exception = schemaBuilderException
	return fault
}

// primitive returns the shared schema of a primitive type.
func primitive(kind record.Type, optional bool) *record.Schema {
	if optional {
		return record.Optional(kind)
	}
	return record.Required(kind)
}

// logical returns the schema of Connect's Date, Time or Timestamp.
func logical(name string, optional bool) *record.Schema {
	schema := &record.Schema{Type: record.Int32, Optional: optional, Name: name, Version: new(int32(1))}
	if name == record.TimestampName {
		schema.Type = record.Int64
	}
	return schema
}

// listing returns a struct that lists the named fields which an open one may have, so that a
// transform can treat them like any other. It notes those that are certainly absent.
func listing(value *record.Struct, names []string, key string, notes *record.Notes) *record.Struct {
	for _, name := range names {
		if value.Schema.Index(name) >= 0 {
			continue
		}
		data, presence := value.Lookup(name)
		if presence == record.Absent || name == "" {
			notes.Skip(record.MissingField, key, name)
			continue
		}
		schema := *value.Schema
		schema.Fields = append(slices.Clip(schema.Fields), record.Field{Name: name, Schema: data.Schema, Maybe: true})
		value = &record.Struct{Schema: &schema, Values: append(slices.Clip(value.Values), data.Value)}
	}
	return value
}

// entryOf is Map.get. It notes a key that is certainly absent.
func entryOf(value *record.Map, name, key string, notes *record.Notes) any {
	entry, presence := value.Lookup(name)
	if presence == record.Absent {
		notes.Skip(record.MissingField, key, name)
	}
	return entry
}

// nullPolicy is replace.null.with.default.
type nullPolicy bool

func (o *options) nullPolicy() nullPolicy { return nullPolicy(o.flag("replace.null.with.default")) }

func (replace nullPolicy) read(value *record.Struct, index int) any {
	if replace {
		return value.At(index)
	}
	return value.Values[index]
}

// put is Struct.put.
func put(into *record.Struct, index int, value any) error {
	field := &into.Schema.Fields[index]
	if err := record.Validate(field.Schema, value); err != nil && !field.Maybe {
		fault, _ := errors.AsType[*record.Fault](err)
		fault.Message = "in field " + connect.Quote(fault.Under(field.Name).Field) + ", " + fault.Message
		return fault
	}
	into.Values[index] = value
	return nil
}

// rebuild copies a struct into a schema that starts with the same fields, and lets edit change each value.
func (replace nullPolicy) rebuild(arena *record.Arena, source *record.Struct, schema *record.Schema, edit func(*record.Field, any) (any, error)) (*record.Struct, error) {
	rebuilt := arena.NewStruct(schema)
	for i := range source.Values {
		value, err := edit(&source.Schema.Fields[i], replace.read(source, i))
		if err == nil {
			err = put(rebuilt, i, value)
		}
		if err != nil {
			return nil, err
		}
	}
	return rebuilt, nil
}

func unedited(_ *record.Field, value any) (any, error) { return value, nil }
