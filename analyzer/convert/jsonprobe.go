package convert

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/record"
)

func (c *jsonConverter) WriteProbe(data record.Data) (record.Payload, error) {
	bytes, err := c.Write("", data)
	switch {
	case bytes == nil:
		return record.Payload{}, err
	case c.enveloped:
		return record.Payload{Format: record.EnvelopedJSON, Data: data}, nil
	}
	return record.Payload{Format: record.BareJSON, Data: data}, nil
}

func (c *jsonConverter) ReadProbe(payload record.Payload) (record.Data, error) {
	if bytes, exact := exactBytes(payload); exact {
		return c.Read("", bytes)
	}
	if payload.Format == record.UnknownFormat {
		return c.typical(), nil
	}
	value, isJSON := probeAsJSON(payload)
	var fault *record.Fault
	switch {
	case !isJSON:
		fault = record.Faultf(record.WrongFormat, "", "JsonConverter reads JSON, but the topic holds %s", describeProbe(payload))
	case !c.enveloped:
		return record.Data{Value: value}, nil
	case c.content != nil:
		return c.contentOf(value, mayBeNullPayload(payload)), nil
	case payload.Format == record.EnvelopedJSON:
		return record.Data{Schema: payload.Data.Schema, Value: throughEnvelope(payload.Data.Schema, payload.Data.Value)}, nil
	case !mayBeEnvelope(value) || isUnseenRow(payload.Data.Value):
		fault = noEnvelope()
	}
	switch {
	case fault != nil && !mayBeNullPayload(payload):
		return record.Data{}, fault
	case !c.enveloped:
		return record.Data{Value: &record.Unknown{}}, nil
	}
	return record.Anything, nil
}

// typical is what the converter makes of a topic whose writer we cannot see.
func (c *jsonConverter) typical() record.Data {
	open := record.Rest{Open: true}
	switch {
	case !c.enveloped:
		return record.Data{Value: &record.Map{Rest: open}}
	case c.content != nil:
		return record.Data{Schema: c.content, Value: unseenValue(c.content)}
	}
	schema := &record.Schema{Type: record.StructType, Rest: open}
	return record.Data{Schema: schema, Value: record.NewStruct(schema)}
}

// contentOf is JSON read under schema.content.
func (c *jsonConverter) contentOf(value any, mayBeTombstone bool) record.Data {
	if mayBeTombstone || c.content.Type != record.StructType || c.content.Optional && record.MayBeNull(value) {
		return record.Data{Schema: c.content, Value: &record.Unknown{Type: c.content.Type, MaybeSchemaless: mayBeTombstone}}
	}
	return c.typical()
}

// unseenValue is any value of a schema but null.
func unseenValue(schema *record.Schema) any {
	if schema.Type != record.StructType {
		return &record.Unknown{Type: schema.Type, NotNull: true}
	}
	result := record.NewStruct(schema)
	for i, field := range schema.Fields {
		if result.Values[i] = (&record.Unknown{Type: field.Schema.Type}); !field.Schema.Optional {
			result.Values[i] = unseenValue(field.Schema)
		}
	}
	return result
}

// probeAsJSON returns what a payload parses to, unless it is not JSON. We count binary numbers as
// not JSON, though the few that spell a digit or a space are.
func probeAsJSON(payload record.Payload) (value any, isJSON bool) {
	data := payload.Data
	anything := &record.Unknown{Column: columnOf(data.Value)}
	switch payload.Format {
	case record.BareJSON:
		return withoutSchema(data.Schema, data.Value), true
	case record.EnvelopedJSON:
		if mayBeNullPayload(payload) {
			return &record.Unknown{Type: record.MapType}, true
		}
		return &record.Map{Entries: []record.Entry{{Key: "schema", Value: schemaAsJSON(data)}, {Key: "payload", Value: withoutSchema(data.Schema, data.Value)}}}, true
	case record.RawBytes:
		return anything, true
	case record.PlainText:
		return printedAsJSON(data.Value, anything)
	}
	return nil, false
}

func schemaAsJSON(data record.Data) any {
	if unknown, isUnknown := data.Value.(*record.Unknown); isUnknown && unknown.MaybeSchemaless {
		return &record.Unknown{Type: record.MapType}
	}
	if data.Schema == nil {
		return nil
	}
	return &record.Map{Rest: record.Rest{Open: true}}
}

// printedAsJSON is probeAsJSON for what toString makes of a value.
func printedAsJSON(value any, anything *record.Unknown) (any, bool) {
	if entries, isMap := value.(*record.Map); isMap {
		return anything, !slices.ContainsFunc(entries.Entries, func(entry record.Entry) bool { return !entry.Maybe })
	}
	switch t := record.TypeOf(value); t {
	case record.StructType:
		return nil, false
	case record.Int8, record.Int16, record.Int32, record.Int64, record.Float32, record.Float64, record.Boolean:
		return withoutSchema(nil, value), true
	}
	return anything, true
}

func mayBeEnvelope(value any) bool {
	object, isMap := value.(*record.Map)
	if !isMap {
		return mayBe(value, record.MapType)
	}
	_, schema := object.Lookup("schema")
	_, payload := object.Lookup("payload")
	return schema != record.Absent && payload != record.Absent &&
		!slices.ContainsFunc(object.Entries, func(entry record.Entry) bool { return !entry.Maybe && entry.Key != "schema" && entry.Key != "payload" })
}

// isUnseenRow tells a struct that could be an envelope only if a table's two columns were named so.
func isUnseenRow(value any) bool {
	if row, isStruct := value.(*record.Struct); isStruct {
		return row.Schema.Index("schema") < 0 && row.Schema.Index("payload") < 0
	}
	return record.TypeOf(value) == record.StructType
}
