package transform

import (
	"slices"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

const arrayEncodingKey = "array.encoding"

// documentMapping is MongoDataConverter, which infers a schema from each document.
type documentMapping struct {
	names           nameAdjustment
	arraysAsStructs bool
	// current is false before 3.6. Each earlier version treats nested values in its own way.
	current bool
}

func (m documentMapping) structSchema(name string, document *record.Map) (*record.Schema, error) {
	schema := &record.Schema{Type: record.StructType, Optional: true, Name: name, Rest: document.Rest}
	for _, entry := range document.Entries {
		field := m.names.fieldName(entry.Key.(string))
		inner, err := m.schemaOf(name, field, entry.Value)
		if err == nil && schema.Index(field) < 0 {
			err = addField(schema, record.Field{Name: field, Schema: inner}, "")
		}
		if err != nil {
			return nil, err
		}
	}
	return schema, nil
}

func (m documentMapping) schemaOf(parent, field string, value any) (*record.Schema, error) {
	items, isArray := value.([]any)
	document, isDocument := value.(*record.Map)
	switch {
	case isDocument && len(document.Entries) > 0:
		return m.structSchema(parent+"."+field, document)
	case !isArray && !isDocument:
		return bsonSchema(value), nil
	case !m.current, slices.ContainsFunc(items, func(item any) bool { return record.TypeOf(item) == record.ArrayType }):
		return nil, unknownSchema(field)
	case isDocument:
		return bsonSchema(value), nil
	case m.arraysAsStructs:
		return m.indexedSchema(parent, field, items)
	}
	element, err := m.elementSchema(parent, field, items)
	return &record.Schema{Type: record.ArrayType, Optional: true, Value: element}, err
}

// bsonSchema is the schema of a value's kind, whatever it holds.
func bsonSchema(value any) *record.Schema {
	switch value.(type) {
	case nil:
		return record.Optional(record.String)
	case record.Instant:
		return logical(record.TimestampName, true)
	case *record.Unknown:
		return record.AnySchema
	case *record.Map:
		return &record.Schema{Type: record.StructType, Optional: true}
	case []any:
		return &record.Schema{Type: record.ArrayType, Optional: true}
	}
	return record.Optional(record.TypeOf(value))
}

// elementSchema unites an array's documents. The last to have a field gives its schema.
func (m documentMapping) elementSchema(parent, field string, items []any) (*record.Schema, error) {
	merged, scalars := &record.Map{}, []any{}
	kinds := map[any]*record.Schema{}
	for _, item := range items {
		document, isDocument := item.(*record.Map)
		if !isDocument {
			scalars = append(scalars, item)
			continue
		}
		for _, entry := range document.Entries {
			kind := bsonSchema(entry.Value)
			if first, seen := kinds[entry.Key]; !seen {
				kinds[entry.Key] = kind
			} else if !kind.Equal(first) && kind.Type != record.StructType {
				return nil, mixedArray(field)
			}
			merged.Put(entry.Key.(string), entry.Value)
		}
	}
	switch {
	case len(merged.Entries) > 0:
		return m.structSchema(parent+"."+field, merged)
	case len(scalars) == 0:
		return bsonSchema(nil), nil
	case slices.ContainsFunc(scalars, func(item any) bool { return !bsonSchema(item).Equal(bsonSchema(scalars[0])) }):
		return nil, mixedArray(field)
	}
	return bsonSchema(scalars[0]), nil
}

func mixedArray(field string) error {
	fault := record.Faultf(record.BadData, arrayEncodingKey, "the items of array %s differ in type", connect.Quote(field)).At(field)
	fault.Fix, fault.Exception = `set "array.encoding" to "document"`, debeziumException
	return fault
}

// indexedSchema has a field for each item. It is known for scalars alone, and for flat documents alone.
func (m documentMapping) indexedSchema(parent, field string, items []any) (*record.Schema, error) {
	for _, item := range items {
		document, isDocument := item.(*record.Map)
		mixed := isDocument != (record.TypeOf(items[0]) == record.MapType)
		if mixed || isDocument && !isFlat(document) || strings.HasSuffix(parent, field) || m.names == unicodeAdjustment {
			return nil, unknownSchema(field)
		}
	}
	return m.structSchema(parent+"."+field, indexed(items))
}

func unknownSchema(field string) error {
	return cannotTell("the schema of field " + connect.Quote(field))
}

func isFlat(document *record.Map) bool {
	return len(document.Entries) > 0 && !slices.ContainsFunc(document.Entries, func(entry record.Entry) bool { return record.TypeOf(entry.Value) >= record.ArrayType })
}

func indexed(items []any) *record.Map {
	document := &record.Map{}
	for i, item := range items {
		document.Entries = append(document.Entries, record.Entry{Key: "_" + strconv.Itoa(i), Value: item})
	}
	return document
}

func (m documentMapping) structValue(schema *record.Schema, document *record.Map) (*record.Struct, error) {
	fields := record.NewStruct(schema)
	for _, entry := range document.Entries {
		if items, isArray := entry.Value.([]any); isArray && len(items) == 0 && m.names != noAdjustment {
			continue
		}
		name := m.names.fieldName(entry.Key.(string))
		inner, presence := schema.Lookup(name)
		if presence == record.Absent {
			return nil, mixedArray(name)
		}
		value, err := m.valueOf(name, inner, entry.Value)
		if err == nil {
			err = putField(fields, name, value, arrayEncodingKey)
		}
		if err != nil {
			return nil, err
		}
	}
	return fields, nil
}

func (m documentMapping) valueOf(name string, schema *record.Schema, value any) (_ any, err error) {
	items, isArray := value.([]any)
	if isArray && m.arraysAsStructs {
		value, isArray = indexed(items), false
	}
	document, isDocument := value.(*record.Map)
	switch {
	case isDocument && schema.Type == record.StructType:
		return m.structValue(schema, document)
	case isDocument, isArray && schema.Type != record.ArrayType:
		return nil, mixedArray(name)
	case !isArray:
		return value, nil
	}
	converted := make([]any, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		converted[i], err = m.valueOf(name, schema.Value, items[i])
	}
	return converted, err
}
