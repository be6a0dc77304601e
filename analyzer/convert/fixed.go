package convert

import (
	"encoding/binary"
	"math"

	"github.com/connectlint/connectlint/analyzer/record"
)

// fixedConverter is BooleanConverter or one of the numeric converters, which write a fixed
// number of bytes.
type fixedConverter[T bool | int16 | int32 | int64 | float32 | float64] struct{ format record.Format }

func (fixedConverter[T]) shape() (t record.Type, size int) {
	var zero T
	return record.TypeOf(zero), binary.Size(zero)
}

func (c fixedConverter[T]) Write(_ string, data record.Data) ([]byte, error) {
	payload, err := c.WriteProbe(data)
	if err != nil {
		return nil, err
	}
	bytes, _ := exactBytes(payload)
	return bytes, nil
}

func (c fixedConverter[T]) Read(_ string, bytes []byte) (record.Data, error) {
	t, size := c.shape()
	data := record.Data{Schema: record.Optional(t)}
	switch {
	case bytes == nil:
		return data, nil
	case len(bytes) != size:
		return data, record.Faultf(record.WrongFormat, "", "the converter reads a %d-byte %s, but the length is %d and the bytes look like %s", size, t, len(bytes), Resembles(bytes))
	case t == record.Boolean && bytes[0] > 1:
		return data, record.Faultf(record.WrongFormat, "", "the converter reads a byte that is 0 or 1, but this one looks like %s", Resembles(bytes))
	}
	var value T
	_, err := binary.Decode(bytes, binary.BigEndian, &value)
	data.Value = value
	return data, err
}

func (c fixedConverter[T]) WriteProbe(data record.Data) (record.Payload, error) {
	t, _ := c.shape()
	return probeOf(c.format, data), checkPrimitive(t, data, t == record.Boolean)
}

func (c fixedConverter[T]) ReadProbe(payload record.Payload) (record.Data, error) {
	t, size := c.shape()
	if least, most := sizeRange(payload); (size < least || size > most) && !mayBeNullPayload(payload) {
		return record.Data{}, record.Faultf(record.WrongFormat, "", "the converter reads a %d-byte %s, but the topic holds %s", size, t, describeProbe(payload))
	}
	return readPrimitiveProbe(c, t, payload)
}

// sizeRange bounds the length of a payload that is not null.
func sizeRange(payload record.Payload) (least, most int) {
	switch payload.Format {
	case record.TwoByteNumber:
		return 2, 2
	case record.FourByteNumber:
		return 4, 4
	case record.EightByteNumber:
		return 8, 8
	case record.Avro, record.JSONSchema, record.Protobuf:
		least = 5 // The magic byte and the schema's id.
	case record.EnvelopedJSON:
		least = len(`{"schema":null,"payload":0}`)
	case record.PlainText:
		if record.TypeOf(payload.Data.Value) == record.StructType {
			least = len("Struct{}")
		}
	}
	return least, math.MaxInt
}
