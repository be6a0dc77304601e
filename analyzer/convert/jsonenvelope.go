package convert

import (
	"slices"
	"strconv"

	"github.com/connectlint/connectlint/analyzer/record"
)

var jsonTypeNames = [...]string{
	record.Int8: "int8", record.Int16: "int16", record.Int32: "int32", record.Int64: "int64", record.Float32: "float", record.Float64: "double",
	record.Boolean: "boolean", record.String: "string", record.Bytes: "bytes", record.ArrayType: "array", record.MapType: "map", record.StructType: "struct",
}

func badEnvelope(problem string) *record.Fault { return badValue("the schema in the JSON %s", problem) }

// schema is JsonConverter.asConnectSchema, for a node that may not be null.
func (r jsonReader) schema(node *jsonNode) (*record.Schema, *record.Fault) {
	if node == nil {
		return nil, badEnvelope("lacks an array's items, or a map's keys or values")
	}
	t := slices.Index(jsonTypeNames[:], node.get("type").content())
	if t <= 0 {
		return nil, badEnvelope("has a type that is missing, or is none of Connect's")
	}
	schema := &record.Schema{Type: record.Type(t), Optional: node.get("optional").isTrue(), Name: node.get("name").content(), Doc: node.get("doc").content()}
	if version := node.get("version"); version.is(integerNode) {
		schema.Version = new(int32(version.long()))
	}
	if parameters := node.get("parameters"); parameters.is(objectNode) {
		for _, parameter := range parameters.children {
			if parameter.kind != stringNode {
				return nil, badEnvelope("has a parameter that is not a string")
			}
			schema.Parameters = append(schema.Parameters, record.Parameter{Name: parameter.key, Value: parameter.text})
		}
	}
	if fault := r.innerSchemas(schema, node); fault != nil {
		return nil, fault
	}
	if written := node.get("default"); written != nil {
		r.arena = nil // A schema outlives its record.
		value, fault := r.value(schema, written)
		// A struct is validated against the schema's builder, which nothing equals.
		if _, isStruct := value.(*record.Struct); fault != nil || isStruct || record.Validate(schema, value) != nil {
			return nil, badEnvelope("has a default that Connect refuses")
		}
		schema.Default = value
	}
	return schema, nil
}

func (r jsonReader) innerSchemas(schema *record.Schema, node *jsonNode) (fault *record.Fault) {
	switch schema.Type {
	case record.ArrayType:
		schema.Value, fault = r.schema(node.get("items"))
	case record.MapType:
		if schema.Key, fault = r.schema(node.get("keys")); fault == nil {
			schema.Value, fault = r.schema(node.get("values"))
		}
	case record.StructType:
		schema.Fields, fault = r.fields(node.get("fields"))
	}
	return fault
}

func (r jsonReader) fields(list *jsonNode) ([]record.Field, *record.Fault) {
	if !list.is(arrayNode) {
		return nil, badEnvelope("has a struct with no array of fields")
	}
	fields, taken := make([]record.Field, len(list.children)), map[string]bool{"": true}
	for i := range fields {
		name := list.children[i].get("field").content()
		if taken[name] {
			return nil, badEnvelope("has a field whose name is missing or repeated").At(name)
		}
		schema, fault := r.schema(&list.children[i])
		if fault != nil {
			return nil, fault.Under(name)
		}
		fields[i], taken[name] = record.Field{Name: name, Schema: schema}, true
	}
	return fields, nil
}

// schema is JsonConverter.asJsonSchema. field is empty unless the schema is a field's.
func (w *jsonWriter) schema(schema *record.Schema, field string) *record.Fault {
	if schema == nil {
		w.raw("null")
		return nil
	}
	w.raw(`{"type":"` + jsonTypeNames[schema.Type] + `"`)
	if fault := w.innerSchemas(schema); fault != nil {
		return fault
	}
	w.raw(`,"optional":` + strconv.FormatBool(schema.Optional))
	w.member(`,"name":`, schema.Name)
	if schema.Version != nil {
		w.raw(`,"version":` + strconv.Itoa(int(*schema.Version)))
	}
	w.member(`,"doc":`, schema.Doc)
	if len(schema.Parameters) > 0 {
		w.raw(`,"parameters":{`)
		for i, parameter := range schema.Parameters {
			w.name(i, parameter.Name)
			w.out = appendJSONString(w.out, parameter.Value)
		}
		w.raw("}")
	}
	if schema.Default != nil {
		w.raw(`,"default":`)
		if fault := w.value(schema, schema.Default); fault != nil {
			return fault
		}
	}
	w.member(`,"field":`, field)
	w.raw("}")
	return nil
}

func (w *jsonWriter) member(start, text string) {
	if text != "" {
		w.out = appendJSONString(append(w.out, start...), text)
	}
}

func (w *jsonWriter) innerSchemas(schema *record.Schema) *record.Fault {
	switch schema.Type {
	case record.ArrayType:
		w.raw(`,"items":`)
		return w.schema(schema.Value, "")
	case record.MapType:
		w.raw(`,"keys":`)
		if fault := w.schema(schema.Key, ""); fault != nil {
			return fault
		}
		w.raw(`,"values":`)
		return w.schema(schema.Value, "")
	case record.StructType:
		w.raw(`,"fields":[`)
		for i, field := range schema.Fields {
			w.separate(i)
			if fault := w.schema(field.Schema, field.Name); fault != nil && !field.Maybe {
				return fault.Under(field.Name)
			}
		}
		w.raw("]")
	}
	return nil
}
