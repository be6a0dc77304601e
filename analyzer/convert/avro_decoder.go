package convert

import "github.com/connectlint/connectlint/analyzer/avro"

// avroDecoder reads what one schema wrote into the shape of the reader's schema.
type avroDecoder struct {
	reader *avro.Reader
	schema *avro.Schema
	// raw tells that the serializer writes bytes with no length, as it does for the schema "bytes".
	raw bool
}

func (d *avroDecoder) read(body []byte) (value any, rest []byte, err error) {
	if d.raw {
		body = avro.AppendBytes(nil, body)
	}
	return d.reader.Read(body)
}

// avroDecoders holds a decoder for each writer's schema, by id.
type avroDecoders map[int]*avroDecoder

func (cache avroDecoders) of(schemas *Schemas, writer *storedSchema, isValue, useNewest bool) (_ *avroDecoder, err error) {
	if decoder := cache[writer.ID]; decoder != nil {
		return decoder, nil
	}
	schema := writer.avro
	if isValue && schemas.Reader != nil {
		schema = schemas.Reader
	} else if useNewest {
		if schema, err = schemas.newest(writer.ID, schema); err != nil {
			return nil, err
		}
	}
	cache[writer.ID] = &avroDecoder{avro.NewReader(writer.avro, schema), schema, writer.avro.Type == avro.Bytes}
	return cache[writer.ID], nil
}
