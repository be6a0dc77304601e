package convert

import (
	"encoding/binary"
	"fmt"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// protobufConverter knows only the framing of Confluent's ProtobufConverter.
type protobufConverter struct{ registryConverter }

var errProtobuf = fmt.Errorf("we check only the framing of Protobuf, so its content is %w", record.ErrUnknown)

func newProtobufConverter(component *connect.Component, schemas *Schemas) (Converter, error) {
	shared, err := newRegistryConverter(record.Protobuf, component, schemas)
	return &protobufConverter{shared}, err
}

func (c *protobufConverter) Write(_ string, data record.Data) ([]byte, error) {
	if data.Value == nil {
		return nil, nil
	}
	return nil, errProtobuf
}

func (c *protobufConverter) Read(_ string, bytes []byte) (record.Data, error) {
	if bytes == nil {
		return record.Data{}, nil
	}
	_, body, err := unframe(c.format, bytes)
	if err != nil {
		return record.Data{}, err
	}
	if !hasMessageIndexes(body) {
		return record.Data{}, notFramed(c.format, "the schema id is not followed by the path to a message type, so the bytes are something else")
	}
	if stored, _, err := c.schemas.open(c.format, bytes); stored == nil {
		return record.Data{}, err
	}
	return record.Data{}, errProtobuf
}

// hasMessageIndexes is MessageIndexes.readFrom: a count, then as many positions.
func hasMessageIndexes(body []byte) bool {
	count, size := binary.Varint(body)
	for ; count > 0 && size > 0; count-- {
		var index int64
		body = body[size:]
		if index, size = binary.Varint(body); index < 0 {
			return false
		}
	}
	return count == 0 && size > 0
}

// ReadProbe keeps only a struct: anything else is wrapped in a message, and may stay so.
func (c *protobufConverter) ReadProbe(payload record.Payload) (record.Data, error) {
	data, err := c.registryConverter.ReadProbe(payload)
	if _, isStruct := data.Value.(*record.Struct); payload.Format == c.format && !isStruct {
		return record.Anything, nil
	}
	return data, err
}
