package convert

import "github.com/connectlint/connectlint/analyzer/record"

// withoutSchema is what a probe's value comes to when it is written as JSON and read with no
// schema. What depends on the writer's settings is unknown.
func withoutSchema(schema *record.Schema, value any) any {
	keys, values := innerSchemasOf(schema)
	switch value := value.(type) {
	case nil:
		if schema != nil && schema.Default != nil {
			return &record.Unknown{}
		}
		return nil
	case *record.Unknown:
		return &record.Unknown{Type: typeWithoutSchema(schema, value.Type), NotNull: value.NotNull, Column: value.Column}
	case record.Decimal:
		return &record.Unknown{NotNull: true}
	case []any:
		return mapItems(values, value, withoutSchema)
	case *record.Struct:
		object := &record.Map{Rest: value.Schema.Rest, Entries: make([]record.Entry, len(value.Values))}
		for i, field := range value.Schema.Fields {
			object.Entries[i] = record.Entry{Key: field.Name, Value: withoutSchema(field.Schema, value.Values[i]), Maybe: field.Maybe}
		}
		return object
	case *record.Map:
		if isJSONObject(schema, value) && hasKnownKeys(value) {
			return mapEntries(keys, values, value, withoutSchema)
		}
		return &record.Unknown{NotNull: true}
	}
	text, _ := AppendJSON(nil, record.Data{Schema: schema, Value: value}) // It has been written once already.
	value, _ = ParseJSON(text)
	return value
}

func typeWithoutSchema(schema *record.Schema, t record.Type) record.Type {
	switch {
	case schema != nil && schema.Name == record.DecimalName:
		return record.UnknownType
	case record.Int8 <= t && t <= record.Int64:
		return record.Int64
	case t == record.Float32: // NaN and the infinities would be strings, but no column holds only those.
		return record.Float64
	case t == record.Bytes:
		return record.String
	case t == record.StructType:
		return record.MapType
	case t == record.MapType && (schema == nil || schema.Key == nil || schema.Key.Type != record.String):
		return record.UnknownType
	}
	return t
}

// throughEnvelope is what a probe's value comes to when it is written and read with its schema.
func throughEnvelope(schema *record.Schema, value any) any {
	if schema == nil {
		return withoutSchema(nil, value)
	}
	switch value := value.(type) {
	case nil:
		if schema.Default != nil {
			return &record.Unknown{Type: schema.Type}
		}
	case *record.Unknown:
		if value.MaybeSchemaless {
			return &record.Unknown{NotNull: value.NotNull, MaybeSchemaless: true, Column: value.Column}
		}
	case float32, float64:
		if record.Text(value) == "-0.0" { // It is read back through a BigDecimal, which has no such zero.
			return &record.Unknown{Type: record.TypeOf(value), NotNull: true}
		}
	case []any:
		return mapItems(schema.Value, value, throughEnvelope)
	case *record.Map:
		return mapEntries(schema.Key, schema.Value, value, throughEnvelope)
	case *record.Struct:
		result := record.NewStruct(value.Schema)
		for i, field := range value.Schema.Fields {
			result.Values[i] = throughEnvelope(field.Schema, value.Values[i])
		}
		return result
	}
	return value
}

func hasKnownKeys(value *record.Map) bool {
	for _, entry := range value.Entries {
		if _, isString := entry.Key.(string); !isString {
			return false
		}
	}
	return true
}

func mapItems(schema *record.Schema, items []any, cross func(*record.Schema, any) any) []any {
	crossed := make([]any, len(items))
	for i, item := range items {
		crossed[i] = cross(schema, item)
	}
	return crossed
}

func mapEntries(keys, values *record.Schema, value *record.Map, cross func(*record.Schema, any) any) *record.Map {
	crossed := &record.Map{Rest: value.Rest}
	for _, entry := range value.Ordered() {
		crossed.Entries = append(crossed.Entries, record.Entry{Key: cross(keys, entry.Key), Value: cross(values, entry.Value), Maybe: entry.Maybe})
	}
	return crossed
}
