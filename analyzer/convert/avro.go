package convert

import (
	"errors"
	"fmt"

	"github.com/connectlint/connectlint/analyzer/avro"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// avroOptions are AvroDataConfig's.
type avroOptions struct {
	metadata, enhanced, scrub, ignoreDefaults bool
}

var defaultAvroOptions = avroOptions{metadata: true}

// avroConverter is Confluent's AvroConverter.
type avroConverter struct {
	registryConverter
	avroOptions
	useLatest, refuseTrailing bool
	decoders                  avroDecoders
	mappings                  map[*avro.Schema]*AvroMapping
	written                   lastRegistered
}

func newAvroConverter(component *connect.Component, schemas *Schemas) (Converter, error) {
	shared, err := newRegistryConverter(record.Avro, component, schemas)
	c := &avroConverter{registryConverter: shared, decoders: avroDecoders{}, mappings: map[*avro.Schema]*AvroMapping{}}
	c.avroOptions = avroOptions{
		metadata: c.flag("connect.meta.data"), enhanced: c.flag("enhanced.avro.schema.support"),
		scrub: c.flag("scrub.invalid.names"), ignoreDefaults: c.flag("ignore.default.for.nullables"),
	}
	c.useLatest, c.refuseTrailing = c.flag("use.latest.version"), c.flag("avro.fail.on.trailing.data")
	c.refuse("allow.optional.map.keys", "discard.type.doc.default")
	return c, err
}

func (c *avroConverter) Read(_ string, bytes []byte) (record.Data, error) {
	if bytes == nil {
		return record.Data{}, nil
	}
	stored, body, err := c.open(bytes)
	if err != nil {
		return record.Data{}, err
	}
	decoder, err := c.decoders.of(c.schemas, stored, !c.isKey(), c.useLatest)
	if err != nil {
		return record.Data{}, err
	}
	value, rest, err := decoder.read(body)
	switch {
	case err != nil:
		return record.Data{}, err
	case c.refuseTrailing && len(rest) > 0:
		return record.Data{}, record.Faultf(record.BadData, "avro.fail.on.trailing.data", "more bytes follow the Avro record")
	}
	mapping := c.mappings[decoder.schema]
	if mapping == nil {
		mapping = c.mapping(decoder.schema)
		c.mappings[decoder.schema] = mapping
	}
	return mapping.data(value)
}

func (c *avroConverter) Write(_ string, data record.Data) ([]byte, error) {
	if data.Schema == nil && data.Value == nil {
		return nil, nil
	}
	if c.unsure != nil {
		return nil, c.unsure
	}
	id, err := c.written.idOf(data.Schema, &c.registryConverter, c.avroText)
	if err != nil {
		return nil, err
	}
	bytes, err := c.appendTop(frameHeader(id), data)
	if err != nil || bytes == nil {
		return nil, err
	}
	return bytes, c.registers()
}

// WriteProbe fails for a name that Avro refuses, since the schema is built for every record.
func (c *avroConverter) WriteProbe(data record.Data) (record.Payload, error) {
	unknown, _ := data.Value.(*record.Unknown)
	if c.component.Get("scrub.invalid.names").False() && (unknown == nil || !unknown.MaybeSchemaless) {
		if err := checkAvroNames(data.Schema); err != nil {
			return record.Payload{}, record.Located(err)
		}
	}
	if c.scrub && checkAvroNames(data.Schema) != nil {
		data = record.Data{Schema: record.AnySchema, Value: &record.Unknown{Type: record.TypeOf(data.Value), NotNull: data.Value != nil}}
	}
	return c.registryConverter.WriteProbe(data)
}

// CheckEvolution returns a *record.Fault that names a field at which data written with the old Avro
// schema cannot be read with the new one, and the fix. Any other error is a schema that does not parse.
func CheckEvolution(oldText, newText string) error {
	old, oldErr := avro.Parse(oldText)
	updated, newErr := avro.Parse(newText)
	if err := errors.Join(oldErr, newErr); err != nil {
		return err
	}
	return avro.CheckEvolution(old, updated)
}

// SchemaOf returns the Connect schema of an Avro schema or a JSON Schema, under the converter's
// default settings. It is nil for the Avro schema of schemaless data.
func SchemaOf(format record.Format, text string) (*record.Schema, error) {
	switch format {
	case record.Avro:
		schema, err := avro.Parse(text)
		if err != nil {
			return nil, err
		}
		return NewAvroMapping(schema).Schema()
	case record.JSONSchema:
		schema, err := parseJSONSchema(text, false)
		if err != nil {
			return nil, err
		}
		return schema.connect, nil
	}
	return nil, fmt.Errorf("the fields of %s are %w", format, record.ErrUnknown)
}
