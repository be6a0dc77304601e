package sample

import (
	"fmt"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// onlyNull is the schema of a field that has had no other value.
var onlyNull = &record.Schema{Type: record.String, Optional: true}

// infer returns a schema for a schemaless value. It keeps what it can of the schema of an earlier
// one, which may be nil, and is that very schema if nothing differs. With merge it is one for both.
func infer(value any, earlier *record.Schema, merge bool) *record.Schema {
	if earlier == nil || earlier.Type == record.UnknownType {
		earlier = onlyNull
	}
	own := record.TypeOf(value)
	switch value := value.(type) {
	case nil:
		return earlier
	case *record.Map:
		return inferStruct(value, earlier, merge)
	case []any:
		item := earlier.Value
		for i, element := range value {
			item = infer(element, item, merge || i > 0)
		}
		if item = infer(nil, item, merge); item == earlier.Value {
			return earlier
		}
		return &record.Schema{Type: record.ArrayType, Optional: true, Value: item}
	}
	widens := own == record.Float64 && earlier.Type == record.Int64
	if !own.IsPrimitive() || earlier != onlyNull && !widens && (merge || earlier.Type == own || own == record.Int64 && earlier.Type == record.Float64) {
		return earlier
	}
	return record.Optional(own)
}

func inferStruct(value *record.Map, earlier *record.Schema, merge bool) *record.Schema {
	fields := make([]record.Field, 0, len(value.Entries))
	if merge {
		fields = append(fields, earlier.Fields...)
	}
	for i, entry := range value.Entries {
		name, _ := entry.Key.(string)
		index := i
		if i >= len(earlier.Fields) || earlier.Fields[i].Name != name {
			index = earlier.Index(name)
		}
		switch {
		case index < 0:
			fields = append(fields, record.Field{Name: name, Schema: infer(entry.Value, nil, merge)})
		case merge:
			fields[index].Schema = infer(entry.Value, fields[index].Schema, merge)
		default:
			fields = append(fields, record.Field{Name: name, Schema: infer(entry.Value, earlier.Fields[index].Schema, merge)})
		}
	}
	if earlier.Type == record.StructType && slices.Equal(fields, earlier.Fields) {
		return earlier
	}
	return &record.Schema{Type: record.StructType, Optional: true, Fields: fields}
}

// conform gives a schemaless value a schema's types.
func conform(value any, schema *record.Schema) (any, error) {
	switch value := value.(type) {
	case nil:
		if !schema.Optional && schema.Default == nil {
			return nil, fmt.Errorf("the schema needs %s here, and the sample has no value", schema.Kind())
		}
		return nil, nil
	case *record.Struct:
		return conform(fieldsOf(value), schema)
	case *record.Map:
		switch schema.Type {
		case record.StructType:
			return conformStruct(value, schema)
		case record.MapType:
			return conformMap(value, schema)
		}
	case []any:
		if schema.Type == record.ArrayType {
			return conformList(value, schema.Value)
		}
	default:
		if schema.Holds(value) {
			return value, nil
		} else if schema.Type.IsPrimitive() && schema.Type != record.String {
			return fromText(record.Text(value), schema)
		}
	}
	return nil, fmt.Errorf("the sample has %s where %s is expected", record.KindOf(value), schema.Kind())
}

func conformStruct(value *record.Map, schema *record.Schema) (any, error) {
	result := record.NewStruct(schema)
	for i, entry := range value.Entries {
		name, _ := entry.Key.(string)
		if i >= len(schema.Fields) || schema.Fields[i].Name != name {
			if i = schema.Index(name); i < 0 {
				return nil, fmt.Errorf("the schema has no field %s", connect.Quote(name))
			}
		}
		result.Values[i] = entry.Value
	}
	for i, field := range schema.Fields {
		var err error
		if result.Values[i], err = conform(result.Values[i], field.Schema); err != nil {
			return nil, fmt.Errorf("field %s: %w", connect.Quote(field.Name), err)
		}
	}
	return result, nil
}

func conformMap(value *record.Map, schema *record.Schema) (any, error) {
	result := &record.Map{Entries: slices.Clone(value.Entries)}
	for i := range result.Entries {
		var err error
		if result.Entries[i].Value, err = conform(result.Entries[i].Value, schema.Value); err != nil {
			return nil, err
		}
	}
	return result, nil
}

func conformList(values []any, item *record.Schema) (any, error) {
	result := make([]any, len(values))
	for i := range values {
		var err error
		if result[i], err = conform(values[i], item); err != nil {
			return nil, fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return result, nil
}

// fieldsOf views a struct as a map. It is empty for a value that is neither.
func fieldsOf(value any) *record.Map {
	fields, isMap := value.(*record.Map)
	if !isMap || fields == nil {
		fields = &record.Map{}
	}
	if value, isStruct := value.(*record.Struct); isStruct {
		for i, field := range value.Schema.Fields {
			fields.Entries = append(fields.Entries, record.Entry{Key: field.Name, Value: value.Values[i]})
		}
	}
	return fields
}

func valueAt(fields *record.Map, name string) any {
	value, _ := fields.Lookup(name)
	return value
}

func textAt(fields *record.Map, name string) string {
	text, _ := valueAt(fields, name).(string)
	return text
}

func listAt(fields *record.Map, name string) []any {
	list, _ := valueAt(fields, name).([]any)
	return list
}
