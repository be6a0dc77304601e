package convert

import (
	"encoding/json"
	"fmt"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

const validateJSONKey = "json.fail.invalid.schema"

// jsonSchemaConverter is Confluent's JsonSchemaConverter.
type jsonSchemaConverter struct {
	registryConverter
	validate, optionalUnlessRequired bool
	parser                           jsonParser
	writer                           jsonWriter
	parsed                           map[int]*jsonSchema
	written                          lastRegistered
}

func newJSONSchemaConverter(component *connect.Component, schemas *Schemas) (Converter, error) {
	shared, err := newRegistryConverter(record.JSONSchema, component, schemas)
	c := &jsonSchemaConverter{registryConverter: shared, parsed: map[int]*jsonSchema{}}
	c.validate, c.optionalUnlessRequired = c.flag(validateJSONKey), c.flag("use.optional.for.nonrequired")
	c.writer = jsonWriter{useDefaults: !c.flag("ignore.default.for.nullables"), numericDecimals: c.setting("decimal.format").Is("numeric")}
	c.refuse("preserve.additional.properties", "use.latest.version")
	return c, err
}

func (c *jsonSchemaConverter) Read(_ string, bytes []byte) (record.Data, error) {
	if bytes == nil {
		return record.Data{}, nil
	}
	stored, body, err := c.open(bytes)
	if err != nil {
		return record.Data{}, err
	}
	schema := c.parsed[stored.ID]
	if schema == nil {
		if schema, err = parseJSONSchema(stored.Text, c.optionalUnlessRequired); err != nil {
			return record.Data{}, fmt.Errorf("schema %d is %w: %w", stored.ID, record.ErrUnknown, err)
		}
		c.parsed[stored.ID] = schema
	}
	node, fault := c.parser.document(body)
	if fault != nil || node.kind == missingNode {
		return record.Data{}, record.Faultf(record.BadData, "", "what follows the schema id is not valid JSON, and looks like %s", Resembles(body))
	}
	if c.validate {
		if err := schema.validate(node); err != nil {
			return record.Data{}, err
		}
	}
	value, err := jsonSchemaValue(schema.connect, node)
	return record.Data{Schema: schema.connect, Value: value}, record.Located(err)
}

func (c *jsonSchemaConverter) Write(_ string, data record.Data) ([]byte, error) {
	switch {
	case data.Value == nil && (data.Schema == nil || !data.Schema.Optional && data.Schema.Default == nil):
		return nil, nil
	case c.unsure != nil:
		return nil, c.unsure
	case data.Schema == nil || record.HasUnknown(data.Value):
		return nil, fmt.Errorf("what JsonSchemaConverter writes without a schema is %w", record.ErrUnknown)
	}
	id, err := c.written.idOf(data.Schema, &c.registryConverter, c.schemaText)
	if err != nil {
		return nil, err
	}
	c.writer.out = frameHeader(id)
	if fault := c.writer.value(data.Schema, data.Value); fault != nil {
		return nil, fault
	}
	return c.writer.out, c.registers()
}

// WriteProbe gives up on schemaless data, whose schema only the registry knows.
func (c *jsonSchemaConverter) WriteProbe(data record.Data) (record.Payload, error) {
	if data.Schema == nil && data.Value != nil {
		data = record.Data{Schema: record.AnySchema, Value: &record.Unknown{NotNull: !record.MayBeNull(data.Value)}}
	}
	return c.registryConverter.WriteProbe(data)
}

func (c *jsonSchemaConverter) schemaText(schema *record.Schema) (string, error) {
	node, err := c.describe(schema)
	if err != nil {
		return "", err
	}
	text, err := json.Marshal(node)
	return string(text), err
}

// describe is JsonSchemaData.fromConnectSchema.
func (c *jsonSchemaConverter) describe(schema *record.Schema) (jsonObject, error) {
	node, err := c.describeType(schema)
	if err != nil {
		return nil, err
	}
	parameters := jsonObject{}
	for _, parameter := range schema.Parameters {
		parameters[parameter.Name] = parameter.Value
	}
	fallback := jsonWriter{useDefaults: true, numericDecimals: c.writer.numericDecimals}
	hasDefault := schema.Default != nil && fallback.value(schema, schema.Default) == nil
	setIf(node, "default", json.RawMessage(fallback.out), hasDefault)
	setIf(node, "title", schema.Name, schema.Name != "")
	setIf(node, "description", schema.Doc, schema.Doc != "")
	setIf(node, "connect.version", schema.Version, schema.Version != nil)
	setIf(node, "connect.parameters", parameters, len(parameters) > 0)
	if schema.Optional {
		return jsonObject{"oneOf": []any{jsonObject{"type": "null"}, node}}, nil
	}
	return node, nil
}

func (c *jsonSchemaConverter) describeType(schema *record.Schema) (jsonObject, error) {
	switch t := schema.Type; {
	case t == record.Boolean, t == record.String:
		return jsonObject{"type": t.String()}, nil
	case t == record.Float32, t == record.Float64, schema.Name == record.DecimalName && c.writer.numericDecimals:
		return jsonObject{"type": "number", "connect.type": t.String()}, nil
	case t == record.Bytes:
		return jsonObject{"type": "string", "connect.type": t.String()}, nil
	case t.IsPrimitive():
		return jsonObject{"type": "integer", "connect.type": t.String()}, nil
	case t == record.ArrayType:
		items, err := c.describe(schema.Value)
		return jsonObject{"type": "array", "items": items}, err
	case hasTextKeys(schema):
		values, err := c.describe(schema.Value)
		return jsonObject{"type": "object", "connect.type": "map", "additionalProperties": values}, err
	case t != record.StructType || schema.Name == oneOfName:
		return nil, fmt.Errorf("how JsonSchemaConverter writes a union, or a map whose keys are not text, is %w", record.ErrUnknown)
	}
	properties := jsonObject{}
	for i, field := range schema.Fields {
		property, err := c.describe(field.Schema)
		if err != nil {
			return nil, err
		}
		property["connect.index"], properties[field.Name] = i, property
	}
	return jsonObject{"type": "object", "properties": properties}, nil
}
