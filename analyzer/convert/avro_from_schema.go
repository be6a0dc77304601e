package convert

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/avro"
	"github.com/connectlint/connectlint/analyzer/record"
)

type jsonObject = map[string]any

// avroSchemaWriter is AvroData.fromConnectSchema.
type avroSchemaWriter struct {
	avroOptions
	defined  map[string]*record.Schema
	nameless int
	// unsure says why the result depends on the version of Avro.
	unsure error
}

func (o avroOptions) avroText(schema *record.Schema) (string, error) {
	if schema == nil {
		return anythingSchema, nil
	}
	if err := checkAvroNames(schema); err != nil && !o.scrub {
		return "", record.Located(err)
	}
	w := avroSchemaWriter{avroOptions: o, defined: map[string]*record.Schema{}}
	text, err := json.Marshal(w.typeOf(schema))
	if err != nil {
		return "", fmt.Errorf("a default that JSON cannot hold makes the Avro schema %w", record.ErrUnknown)
	}
	return string(text), w.unsure
}

func (w *avroSchemaWriter) typeOf(schema *record.Schema) any {
	var branches []any
	if schema.Name != avroUnionName {
		branches = []any{w.baseType(schema)}
	} else {
		for _, field := range schema.Fields {
			branches = append(branches, w.baseType(field.Schema))
		}
	}
	switch {
	case schema.Optional && nullComesLast(schema):
		return append(branches, "null")
	case schema.Optional:
		return slices.Insert(branches, 0, any("null"))
	case schema.Name == avroUnionName:
		return branches
	}
	return branches[0]
}

func (w *avroSchemaWriter) baseType(schema *record.Schema) any {
	node := jsonObject{}
	size, notFixed := strconv.Atoi(schema.Parameter(fixedSizeParameter))
	switch {
	case schema.Type == record.UnknownType:
		w.unsure = fmt.Errorf("part of the schema is %w", record.ErrUnknown)
	case schema.Type == record.StructType:
		return w.named(schema, w.nameOf(schema), func() jsonObject { return w.annotated(w.recordType(schema), schema) })
	case w.isEnum(schema):
		return w.named(schema, schema.Parameter(avroEnumParameter), func() jsonObject {
			return w.annotated(jsonObject{"type": avro.Enum, "symbols": symbolsOf(schema)}, schema)
		})
	case schema.Type == record.Bytes && notFixed == nil:
		return w.named(schema, w.nameOf(schema), func() jsonObject { return w.annotated(jsonObject{"type": avro.Fixed, "size": size}, schema) })
	case schema.Type == record.ArrayType:
		node = jsonObject{"type": avro.Array, "items": w.typeOf(schema.Value)}
	case hasTextKeys(schema):
		node = jsonObject{"type": avro.Map, "values": w.typeOf(schema.Value)}
	case schema.Type == record.MapType:
		node = jsonObject{"type": avro.Array, "items": w.entryType(schema)}
	default:
		node["type"] = avroPrimitives[schema.Type]
	}
	return w.annotated(node, schema)
}

func hasTextKeys(schema *record.Schema) bool {
	return schema.Type == record.MapType && schema.Key.Type == record.String && !schema.Key.Optional
}

func (o avroOptions) isEnum(schema *record.Schema) bool {
	return o.enhanced && schema.Type == record.String && schema.Parameter(avroEnumParameter) != ""
}

func symbolsOf(schema *record.Schema) (symbols []string) {
	for _, parameter := range schema.Parameters {
		if symbol, is := strings.CutPrefix(parameter.Name, avroEnumParameter+"."); is {
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}

func (w *avroSchemaWriter) nameOf(schema *record.Schema) string {
	if schema.Name == "" {
		if w.nameless++; w.nameless > 1 {
			return avroDefaultName + strconv.Itoa(w.nameless)
		}
		return avroDefaultName
	}
	namespace, name := avro.SplitName(schema.Name)
	if namespace != "" && slices.ContainsFunc(strings.Split(namespace, "."), func(part string) bool { return !isAvroName(part) }) {
		w.unsure = fmt.Errorf("only some versions of Avro refuse the namespace %q, so the outcome is %w", namespace, record.ErrUnknown)
	}
	return strings.TrimPrefix(namespace+"."+w.scrubbed(name), ".")
}

// named defines a type once, and refers to it after that.
func (w *avroSchemaWriter) named(schema *record.Schema, name string, define func() jsonObject) any {
	if first := w.defined[name]; first != nil {
		if !sameContent(first, schema) {
			w.unsure = fmt.Errorf("two different schemas are named %s, so the outcome is %w", name, record.ErrUnknown)
		}
		return name
	}
	w.defined[name] = schema
	node := define()
	node["namespace"], node["name"] = avro.SplitName(name)
	return node
}

func sameContent(a, b *record.Schema) bool {
	content := func(s *record.Schema) *record.Schema { return &record.Schema{Type: s.Type, Fields: s.Fields} }
	return content(a).Equal(content(b)) && a.Parameter(fixedSizeParameter) == b.Parameter(fixedSizeParameter) && slices.Equal(symbolsOf(a), symbolsOf(b))
}

func (w *avroSchemaWriter) recordType(schema *record.Schema) jsonObject {
	fields := []any{}
	for _, field := range schema.Fields {
		node := jsonObject{"name": w.scrubbed(field.Name), "type": w.typeOf(field.Schema)}
		if field.Schema.Optional || field.Schema.Default != nil {
			node["default"] = w.defaultOf(field.Schema, field.Schema.Default)
		}
		fields = append(fields, node)
	}
	return jsonObject{"type": avro.Record, "fields": fields}
}

func (w *avroSchemaWriter) entryType(schema *record.Schema) any {
	entry := &record.Schema{Type: record.StructType, Name: cmp.Or(schema.Name, avroMapEntryName), Fields: []record.Field{
		{Name: "key", Schema: schema.Key}, {Name: "value", Schema: schema.Value},
	}}
	return w.named(entry, w.nameOf(entry), func() jsonObject {
		node := w.recordType(entry)
		node["connect.internal.type"] = "MapEntry"
		return node
	})
}

func (w *avroSchemaWriter) annotated(node jsonObject, schema *record.Schema) jsonObject {
	switch schema.Name {
	case record.DecimalName:
		scale, _ := strconv.Atoi(schema.Parameter("scale"))
		precision, _ := strconv.Atoi(schema.Parameter(precisionParameter))
		node["logicalType"], node["scale"], node["precision"] = "decimal", scale, cmp.Or(precision, defaultPrecision)
	case record.DateName:
		node["logicalType"] = "date"
	case record.TimeName:
		node["logicalType"] = "time-millis"
	case record.TimestampName:
		node["logicalType"] = "timestamp-millis"
	}
	if !w.metadata {
		return node
	}
	parameters := jsonObject{}
	for _, parameter := range schema.Parameters {
		if parameter.Name != avroDefaultFlag {
			parameters[parameter.Name] = parameter.Value
		}
	}
	setIf(node, "connect.parameters", parameters, len(parameters) > 0)
	setIf(node, "connect.name", schema.Name, schema.Name != "")
	setIf(node, "connect.doc", schema.Doc, schema.Doc != "")
	setIf(node, "connect.version", schema.Version, schema.Version != nil)
	setIf(node, "connect.type", schema.Type.String(), schema.Type == record.Int8 || schema.Type == record.Int16)
	setIf(node, "connect.default", w.defaultOf(schema, schema.Default), schema.Default != nil && schema.Parameter(avroDefaultFlag) == "")
	return node
}

func setIf(node jsonObject, name string, value any, wanted bool) {
	if wanted {
		node[name] = value
	}
}

func (w *avroSchemaWriter) defaultOf(schema *record.Schema, value any) any {
	value, _ = physical(schema, value)
	object := jsonObject{}
	switch value := value.(type) {
	case []byte:
		return avro.Latin1(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = w.defaultOf(schema.Value, item)
		}
		return items
	case *record.Map:
		for _, entry := range value.Entries {
			object[record.Text(entry.Key)] = w.defaultOf(schema.Value, entry.Value)
		}
	case *record.Struct:
		for i, field := range value.Schema.Fields {
			if object[w.scrubbed(field.Name)] = w.defaultOf(field.Schema, value.At(i)); schema.Name == avroUnionName {
				return object[w.scrubbed(field.Name)]
			}
		}
	default:
		return value
	}
	return object
}
