package convert

import (
	"encoding/base64"
	"math"
	"slices"
	"strconv"

	"github.com/connectlint/connectlint/analyzer/record"
)

// jsonWriter is JsonConverter.convertToJson. It writes null for what is unknown.
type jsonWriter struct {
	out                          []byte
	useDefaults, numericDecimals bool
}

func (w *jsonWriter) raw(text string) { w.out = append(w.out, text...) }

func (w *jsonWriter) separate(position int) {
	if position > 0 {
		w.raw(",")
	}
}

func (w *jsonWriter) name(position int, name string) {
	w.separate(position)
	w.out = append(appendJSONString(w.out, name), ':')
}

func (w *jsonWriter) value(schema *record.Schema, value any) (fault *record.Fault) {
	if schema != nil && schema.Type == record.UnknownType {
		schema = impliedSchema(value)
	}
	if value == nil && schema != nil {
		if value, fault = nullAs(schema, w.useDefaults); fault != nil {
			return fault
		}
	}
	if _, unknown := value.(*record.Unknown); unknown || value == nil {
		w.raw("null")
		return nil
	}
	if schema != nil && !schema.Holds(value) {
		return record.Mismatch(schema, value)
	}
	switch value := value.(type) {
	case []any:
		return w.list(schema, value)
	case *record.Map:
		return w.entries(schema, value)
	case *record.Struct, record.Decimal, record.Instant:
		return w.described(schema, value)
	}
	w.primitive(value)
	return nil
}

// impliedSchema stands in for a schema that we cannot see.
func impliedSchema(value any) *record.Schema {
	switch value := value.(type) {
	case *record.Struct:
		return value.Schema
	case record.Decimal:
		return record.DecimalSchema(value.Scale)
	case record.Instant:
		return record.TimestampSchema
	case []any, *record.Map:
		return &record.Schema{Type: record.TypeOf(value), Key: record.AnySchema, Value: record.AnySchema}
	}
	return nil
}

func (w *jsonWriter) primitive(value any) {
	switch value := value.(type) {
	case string:
		w.out = appendJSONString(w.out, value)
	case bool:
		w.out = strconv.AppendBool(w.out, value)
	case float32:
		w.float(float64(value), 32)
	case float64:
		w.float(value, 64)
	case []byte:
		w.out = append(base64.StdEncoding.AppendEncode(append(w.out, '"'), value), '"')
	default:
		number, _ := record.Integer(value)
		w.out = strconv.AppendInt(w.out, number, 10)
	}
}

func (w *jsonWriter) float(number float64, bits int) {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		w.out = appendJSONString(w.out, record.Text(number))
	} else {
		w.out = record.AppendFloat(w.out, number, bits)
	}
}

// described writes the values that mean nothing without a schema.
func (w *jsonWriter) described(schema *record.Schema, value any) *record.Fault {
	if schema == nil {
		return record.Faultf(record.NoSchema, "", "JsonConverter cannot write a %s that has no schema", record.KindOf(value))
	}
	switch value := value.(type) {
	case record.Decimal:
		return w.decimal(schema, value)
	case record.Instant:
		return w.instant(schema, value)
	}
	return w.structure(schema, value.(*record.Struct))
}

func (w *jsonWriter) decimal(schema *record.Schema, value record.Decimal) *record.Fault {
	if w.numericDecimals {
		w.raw(value.String())
		return nil
	}
	scale, fault := declaredScale(schema)
	if fault == nil && scale != value.Scale {
		return badValue("a Decimal has scale %d, but its schema says %d", value.Scale, scale)
	}
	w.primitive(value.Bytes())
	return fault
}

func (w *jsonWriter) instant(schema *record.Schema, value record.Instant) *record.Fault {
	switch {
	case schema.Name == record.DateName && value%record.Day != 0:
		return badValue("a Date has a time of day")
	case schema.Name == record.TimeName && (value < 0 || value > record.Day):
		return badValue("a Time has a date")
	case schema.Name == record.DateName:
		value = record.Instant(int32(value / record.Day))
	}
	w.out = strconv.AppendInt(w.out, int64(value), 10)
	return nil
}

func (w *jsonWriter) structure(schema *record.Schema, value *record.Struct) *record.Fault {
	if value.Contradicts(schema) {
		return record.OtherStruct()
	}
	w.raw("{")
	for i := range value.Schema.Fields {
		field := &value.Schema.Fields[i]
		w.name(i, field.Name)
		if fault := w.value(field.Schema, value.Values[i]); fault != nil && !field.Maybe {
			return fault.Under(field.Name)
		}
	}
	w.raw("}")
	return nil
}

func innerSchemasOf(schema *record.Schema) (keys, values *record.Schema) {
	if schema == nil {
		return nil, nil
	}
	return schema.Key, schema.Value
}

func (w *jsonWriter) list(schema *record.Schema, items []any) *record.Fault {
	_, itemSchema := innerSchemasOf(schema)
	w.raw("[")
	for i, item := range items {
		w.separate(i)
		if fault := w.value(itemSchema, item); fault != nil {
			return fault
		}
	}
	w.raw("]")
	return nil
}

// isJSONObject tells whether a map is written as an object, and not as an array of pairs.
func isJSONObject(schema *record.Schema, value *record.Map) bool {
	if schema != nil && schema.Key != nil && schema.Key.Type != record.UnknownType {
		return schema.Key.Type == record.String
	}
	return !slices.ContainsFunc(value.Entries, func(entry record.Entry) bool { return record.TypeOf(entry.Key) != record.String })
}

func (w *jsonWriter) entries(schema *record.Schema, value *record.Map) *record.Fault {
	keys, values := innerSchemasOf(schema)
	if schema != nil && keys == nil {
		return badValue("a map has no schema for its keys")
	}
	named, brackets := isJSONObject(schema, value), "[]"
	if named {
		brackets = "{}"
	}
	w.raw(brackets[:1])
	for i, entry := range value.Ordered() {
		w.separate(i)
		if fault := w.entry(keys, values, entry, named); fault != nil && !entry.Maybe {
			if schema == nil && named { // Such a map stands for a struct, so its keys are not data.
				return fault.Under(record.Text(entry.Key))
			}
			return fault
		}
	}
	w.raw(brackets[1:])
	return nil
}

func (w *jsonWriter) entry(keys, values *record.Schema, entry record.Entry, named bool) *record.Fault {
	between, end := ":", ""
	if !named {
		w.raw("[")
		between, end = ",", "]"
	}
	start := len(w.out)
	if fault := w.value(keys, entry.Key); fault != nil {
		return fault
	}
	if named && w.out[start] != '"' {
		w.out = appendJSONString(w.out[:start], string(w.out[start:]))
	}
	w.raw(between)
	fault := w.value(values, entry.Value)
	w.raw(end)
	return fault
}
