package convert

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/connectlint/connectlint/analyzer/avro"
	"github.com/connectlint/connectlint/analyzer/record"
)

// AvroJSON turns Avro values into JSON, reading each with the newest schema of its name.
type AvroJSON struct {
	schemas  *Schemas
	decoders avroDecoders
}

// NewAvroJSON takes nil for no schemas.
func NewAvroJSON(schemas *Schemas) *AvroJSON {
	if schemas == nil {
		schemas = &Schemas{}
	}
	return &AvroJSON{schemas, avroDecoders{}}
}

// FromRegistry reads a value that starts with a schema id.
func (a *AvroJSON) FromRegistry(value []byte) ([]byte, error) {
	stored, body, err := a.schemas.open(record.Avro, value)
	if err != nil {
		return nil, err
	}
	return a.convert(stored, body)
}

// FromPlain reads a value that is a container file of one record, or else was written with
// Schemas.Writer.
func (a *AvroJSON) FromPlain(value []byte) ([]byte, error) {
	writer, isContainer := a.schemas.Writer, bytes.HasPrefix(value, []byte(avro.ContainerMagic))
	switch {
	case isContainer:
		var err error
		if writer, value, err = onlyRecord(value); err != nil {
			return nil, err
		}
	case writer == nil && !isBinary(value):
		return nil, record.Faultf(record.WrongFormat, "", "the bytes look like %s, not an Avro container", Resembles(value))
	case writer == nil:
		return nil, fmt.Errorf("the bytes carry no Avro schema, so their content is %w; put the schema in a .avsc file beside the sample", record.ErrUnknown)
	}
	converted, err := a.convert(a.schemas.load(a.schemas.register(record.Avro, writer.Text)), value)
	if fault, threw := errors.AsType[*record.Fault](err); threw && !isContainer && !isBinary(value) {
		fault.Cause, fault.Fix = record.WrongFormat, "the bytes look like "+Resembles(value)+", not Avro"
	}
	return converted, err
}

func onlyRecord(file []byte) (*avro.Schema, []byte, error) {
	container, err := avro.OpenContainer(bytes.NewReader(file))
	if err != nil {
		return nil, nil, err
	}
	datum, err := container.Next()
	if err == nil {
		if _, err = container.Next(); errors.Is(err, io.EOF) {
			return container.Schema, datum, nil
		}
	}
	if err == nil || errors.Is(err, io.EOF) {
		err = fmt.Errorf("the Avro container does not hold exactly one record, so the result is %w", record.ErrUnknown)
	}
	return nil, nil, err
}

func (a *AvroJSON) convert(writer *storedSchema, body []byte) ([]byte, error) {
	if writer.err != nil {
		return nil, writer.err
	}
	decoder, err := a.decoders.of(a.schemas, writer, true, true)
	if err != nil {
		return nil, err
	}
	value, _, err := decoder.read(body)
	if err != nil {
		return nil, err
	}
	return AppendJSON(nil, record.Data{Value: decoder.schema.Plain(value)})
}
