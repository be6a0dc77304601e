package convert

import (
	"cmp"
	"encoding/binary"
	"fmt"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

var registryConverters = map[string]builder{
	"io.confluent.connect.avro.AvroConverter":         newAvroConverter,
	"io.confluent.connect.json.JsonSchemaConverter":   newJSONSchemaConverter,
	"io.confluent.connect.protobuf.ProtobufConverter": newProtobufConverter,
}

const (
	// A frame starts with a magic byte: 0 before a schema's id, or 1 before its GUID.
	idFrameSize, guidFrameSize = 1 + 4, 1 + 16
	// RegistryURLKey is required by every plugin that reads a schema registry.
	RegistryURLKey = "schema.registry.url"
)

// registryConverter is what Confluent's converters share.
type registryConverter struct {
	format    record.Format
	schemas   *Schemas
	component *connect.Component
	// unsure says which setting keeps us from following real records. Probes go on regardless.
	unsure error
}

func newRegistryConverter(format record.Format, component *connect.Component, schemas *Schemas) (registryConverter, error) {
	if schemas == nil {
		schemas = &Schemas{}
	}
	c := registryConverter{format: format, schemas: schemas, component: component}
	c.refuse("schema.backup.enabled", "generalized.sum.type.support")
	return c, RequireRegistryURL(component)
}

// RequireRegistryURL returns the fault of a plugin that certainly has no registry to ask.
func RequireRegistryURL(component *connect.Component) error {
	if !component.Get(RegistryURLKey).Empty() {
		return nil
	}
	fault := record.Faultf(record.BadConfig, RegistryURLKey, "%s is required", RegistryURLKey)
	fault.Exception = "org.apache.kafka.common.config.ConfigException"
	return fault
}

func (c *registryConverter) isKey() bool { return c.component.Name == connect.KeyConverterKey }

func (c *registryConverter) flag(key string) bool { return c.setting(key).True() }

func (c *registryConverter) setting(key string) connect.Value {
	value := c.component.Get(key)
	if value.Unknown {
		c.unsure = fmt.Errorf("%s is %w", c.component.Prefix+key, record.ErrUnknown)
	}
	return value
}

// refuse takes the flags whose effect we do not model.
func (c *registryConverter) refuse(keys ...string) {
	for _, key := range keys {
		if c.flag(key) {
			c.unsure = fmt.Errorf("what %s does is %w", c.component.Prefix+key, record.ErrUnknown)
		}
	}
}

// registers returns why a record's schema is up to the registry, if it is.
func (c *registryConverter) registers() error {
	if !c.component.Get("auto.register.schemas").True() {
		return fmt.Errorf("without auto.register.schemas the registry decides whether the schema is accepted, so the outcome is %w", record.ErrUnknown)
	}
	return nil
}

// lastRegistered saves describing a Connect schema again for each record.
type lastRegistered struct {
	schema *record.Schema
	id     int
}

func (last *lastRegistered) idOf(schema *record.Schema, c *registryConverter, describe func(*record.Schema) (string, error)) (int, error) {
	if last.id == 0 || last.schema != schema && !last.schema.Equal(schema) {
		text, err := describe(schema)
		if err != nil {
			return 0, err
		}
		last.schema, last.id = schema, c.schemas.register(c.format, text)
	}
	return last.id, nil
}

func frameHeader(id int) []byte {
	const roomForData = 128
	return binary.BigEndian.AppendUint32(make([]byte, 1, roomForData), uint32(id))
}

// SchemaID returns the schema id at the start of a key or a value, if it has one.
func SchemaID(bytes []byte) (id int, framed bool) {
	if len(bytes) < idFrameSize || bytes[0] != 0 {
		return 0, false
	}
	return int(int32(binary.BigEndian.Uint32(bytes[1:]))), true
}

// unframe is SchemaId.fromBytes.
func unframe(format record.Format, bytes []byte) (id int, body []byte, err error) {
	id, framed := SchemaID(bytes)
	switch {
	case framed && id >= 0:
		return id, bytes[idFrameSize:], nil
	case len(bytes) >= guidFrameSize && bytes[0] == 1:
		return 0, nil, fmt.Errorf("the bytes may name their schema by GUID, which we do not look up, so the outcome is %w", record.ErrUnknown)
	case len(bytes) == 0, bytes[0] == 0:
		return 0, nil, notFramed(format, "the bytes hold no schema id and look like "+Resembles(bytes))
	}
	return 0, nil, notFramed(format, "unknown magic byte: the bytes look like "+Resembles(bytes))
}

func notFramed(format record.Format, found string) error {
	fault := record.Faultf(record.WrongFormat, "", "%s, not %s from a schema registry", found, format)
	fault.Fix = "read the topic in the format that it was written in"
	return fault
}

// open finds the schema that framed bytes name.
func (s *Schemas) open(format record.Format, bytes []byte) (*storedSchema, []byte, error) {
	id, body, err := unframe(format, bytes)
	if err != nil {
		return nil, nil, err
	}
	stored := s.load(id)
	if stored.Format != "" && stored.Format != format && stored.err == nil {
		return nil, nil, notFramed(format, fmt.Sprintf("schema %d says that the bytes are %s", id, stored.Format))
	}
	return stored, body, stored.err
}

// open is Schemas.open for a converter whose settings we can follow.
func (c *registryConverter) open(bytes []byte) (*storedSchema, []byte, error) {
	stored, body, err := c.schemas.open(c.format, bytes)
	return stored, body, cmp.Or(err, c.unsure)
}

// WriteProbe keeps the data, which all three formats give back as it was.
func (c *registryConverter) WriteProbe(data record.Data) (record.Payload, error) {
	return probeOf(c.format, data), nil
}

// ReadProbe fails for the formats that cannot start with a schema id of the right kind.
func (c *registryConverter) ReadProbe(payload record.Payload) (record.Data, error) {
	switch {
	case payload.IsNull():
		return record.Data{}, nil
	case payload.Format == c.format:
		return payload.Data, nil
	case payload.Format == record.UnknownFormat:
		return record.Data{Schema: record.AnySchema, Value: &record.Unknown{NotNull: true}}, nil
	case payload.Format == record.RawBytes, payload.Format == record.EightByteNumber, c.isKey() && mayBeNullPayload(payload) && columnOf(payload.Data.Value) == "":
		// The bytes may be framed, or the keys all null. A key that was made from a column is not.
		return record.Data{Schema: record.AnySchema, Value: &record.Unknown{}}, nil
	}
	return record.Data{}, notFramed(c.format, "the topic holds "+describeProbe(payload))
}
