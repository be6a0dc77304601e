package convert

import "github.com/connectlint/connectlint/analyzer/record"

// byteArrayConverter is ByteArrayConverter.
type byteArrayConverter struct{}

func (byteArrayConverter) Write(_ string, data record.Data) ([]byte, error) {
	if err := checkPrimitive(record.Bytes, data, true); err != nil {
		return nil, err
	}
	if bytes, isBytes := data.Value.([]byte); isBytes && bytes != nil || !isBytes {
		return bytes, nil
	}
	return []byte{}, nil
}

func (byteArrayConverter) Read(_ string, bytes []byte) (record.Data, error) {
	data := record.Data{Schema: record.Optional(record.Bytes)}
	if bytes != nil {
		data.Value = bytes
	}
	return data, nil
}

func (byteArrayConverter) WriteProbe(data record.Data) (record.Payload, error) {
	return probeOf(record.RawBytes, data), checkPrimitive(record.Bytes, data, true)
}

func (c byteArrayConverter) ReadProbe(payload record.Payload) (record.Data, error) {
	return readPrimitiveProbe(c, record.Bytes, payload)
}
