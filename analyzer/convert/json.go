package convert

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

const (
	schemasEnableKey = "schemas.enable"
	// maxCachedSchemas keeps memory flat when every record has its own.
	maxCachedSchemas = 1000
)

// jsonConverter is JsonConverter.
type jsonConverter struct {
	enveloped bool
	// content is schema.content, or nil.
	content *record.Schema
	parser  jsonParser
	reader  jsonReader
	writer  jsonWriter
	// schemas gives equal text the same pointer, on which the transforms' caches depend.
	schemas map[string]*record.Schema
	// The next record is likely to have the same schema as the last.
	lastRead, lastWritten envelopeHead
}

// envelopeHead is an envelope's text up to its payload.
type envelopeHead struct {
	text   []byte
	schema *record.Schema
}

// ParseJSON reads JSON as JsonConverter does without schemas.
func ParseJSON(text []byte) (any, error) {
	var parser jsonParser
	root, fault := parser.document(text)
	if fault != nil {
		return nil, fault
	}
	return jsonReader{}.schemaless(root), nil
}

// AppendJSON writes data as JsonConverter does without schemas, and null for null.
func AppendJSON(dst []byte, data record.Data) ([]byte, error) {
	return appendJSON(jsonWriter{out: dst, useDefaults: true}, data)
}

// AppendJSONKeepingNulls is AppendJSON with replace.null.with.default off, so it shows what a struct holds.
func AppendJSONKeepingNulls(dst []byte, data record.Data) ([]byte, error) {
	return appendJSON(jsonWriter{out: dst}, data)
}

func appendJSON(writer jsonWriter, data record.Data) ([]byte, error) {
	dst := writer.out
	if fault := writer.value(data.Schema, data.Value); fault != nil {
		return dst, fault
	}
	return writer.out, nil
}

func newJSONConverter(component *connect.Component, _ *Schemas) (Converter, error) {
	enveloped, err := jsonChoice(component, schemasEnableKey, "true", "false")
	useDefaults, defaultsErr := jsonChoice(component, "replace.null.with.default", "true", "false")
	base64Decimals, decimalsErr := jsonChoice(component, "decimal.format", "BASE64", "NUMERIC")
	if err := cmp.Or(err, defaultsErr, decimalsErr); err != nil {
		return nil, err
	}
	c := &jsonConverter{
		enveloped: enveloped, schemas: map[string]*record.Schema{},
		parser: jsonParser{refusesLeadingZeros: component.Versions.Before("3.6")},
		reader: jsonReader{useDefaults: useDefaults},
		writer: jsonWriter{useDefaults: useDefaults, numericDecimals: !base64Decimals},
	}
	if err := c.configureContent(component, "schema.content"); err != nil {
		return nil, err
	}
	return c, nil
}

func ignoresKey(component *connect.Component, key string) bool {
	return component.Versions.Presence(component.Plugin.Key(key).Lifetime) == connect.Absent
}

// jsonChoice tells whether a key of two choices has its usual one.
func jsonChoice(component *connect.Component, key, usual, other string) (bool, error) {
	switch value := component.Get(key); {
	case value.Is(usual), ignoresKey(component, key):
		return true, nil
	case value.Is(other):
		return false, nil
	case value.Unknown:
		return false, unknownKey(component, key)
	}
	return false, record.Faultf(record.BadConfig, key, "%s must be %s or %s", key, usual, other)
}

func (c *jsonConverter) configureContent(component *connect.Component, key string) error {
	content := component.Get(key)
	switch {
	case content.Empty(), ignoresKey(component, key):
		return nil
	case content.Unknown:
		return unknownKey(component, key)
	}
	node, fault := c.parser.document([]byte(content.Text))
	if fault == nil {
		c.content, fault = c.schemaOf(node)
	}
	if fault != nil {
		return record.Faultf(record.BadConfig, key, "%s is not a Connect schema: %s", key, fault.Message)
	}
	return nil
}

func (c *jsonConverter) schemaOf(node *jsonNode) (*record.Schema, *record.Fault) {
	if schema := c.schemas[node.text]; schema != nil && node.kind == objectNode || node.kind == nullNode {
		return schema, nil
	}
	schema, fault := c.reader.schema(node)
	if len(c.schemas) == maxCachedSchemas {
		clear(c.schemas)
	}
	if fault == nil {
		c.schemas[node.text] = schema
	}
	return schema, fault
}

func (c *jsonConverter) Read(_ string, text []byte) (record.Data, error) {
	if text == nil {
		return record.Data{}, nil
	}
	schema, payload, fault := c.unwrap(text)
	if fault != nil {
		return record.Data{}, fault
	}
	value, fault := c.reader.value(schema, payload)
	return record.Data{Schema: schema, Value: value}, orNil(fault)
}

func (c *jsonConverter) unwrap(text []byte) (*record.Schema, *jsonNode, *record.Fault) {
	if rest, same := bytes.CutPrefix(text, c.lastRead.text); same && c.lastRead.text != nil {
		if c.parser.start(string(rest)); c.parser.value("", 1) && c.parser.take('}') {
			return c.lastRead.schema, &c.parser.open[0], nil
		}
	}
	root, fault := c.parser.document(text)
	switch {
	case fault != nil, !c.enveloped:
		return nil, root, fault
	case c.content != nil:
		return c.content, root, nil
	case root.kind == missingNode:
		return nil, nil, record.Faultf(record.WrongFormat, "", "the message is empty, which is neither JSON nor a tombstone")
	case !root.isEnvelope():
		return nil, nil, noEnvelope()
	}
	schemaNode := root.get("schema")
	schema, fault := c.schemaOf(schemaNode)
	if fault == nil {
		c.lastRead = envelopeHead{headOf(root.text, schemaNode.text, c.lastRead.text[:0]), schema}
	}
	return schema, root.get("payload"), fault
}

// headOf returns the text up to the payload of an envelope that starts with its schema, or nil.
func headOf(envelope, schema string, buffer []byte) []byte {
	rest := envelope
	for _, token := range []string{"{", `"schema"`, ":", schema, ",", `"payload"`, ":"} {
		var found bool
		if rest, found = strings.CutPrefix(strings.TrimLeft(rest, jsonSpace), token); !found {
			return nil
		}
	}
	return append(buffer, envelope[:len(envelope)-len(rest)]...)
}

func noEnvelope() *record.Fault {
	fault := record.Faultf(record.WrongFormat, schemasEnableKey, `with schemas on, JsonConverter reads an object of exactly "schema" and "payload", but this is JSON without schemas`)
	fault.Fix = "set schemas.enable to false to read plain JSON"
	return fault
}

func (c *jsonConverter) Write(_ string, data record.Data) ([]byte, error) {
	if data.Schema == nil && data.Value == nil {
		return nil, nil
	}
	w := &c.writer
	w.out = w.out[:0]
	if c.enveloped {
		if fault := c.writeHead(data.Schema); fault != nil {
			return nil, fault
		}
	}
	if fault := w.value(data.Schema, data.Value); fault != nil {
		return nil, fault
	}
	if c.enveloped {
		w.raw("}")
	}
	return bytes.Clone(w.out), nil
}

func (c *jsonConverter) writeHead(schema *record.Schema) *record.Fault {
	w := &c.writer
	if c.lastWritten.text != nil && c.lastWritten.schema == schema {
		w.out = append(w.out, c.lastWritten.text...)
		return nil
	}
	w.raw(`{"schema":`)
	if fault := w.schema(schema, ""); fault != nil {
		return fault
	}
	w.raw(`,"payload":`)
	c.lastWritten = envelopeHead{append(c.lastWritten.text[:0], w.out...), schema}
	return nil
}
