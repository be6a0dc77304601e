package convert

import "github.com/connectlint/connectlint/analyzer/record"

// simpleHeaderConverter is SimpleHeaderConverter, which writes text and guesses the type back.
type simpleHeaderConverter struct{}

func (simpleHeaderConverter) Write(_ string, data record.Data) ([]byte, error) {
	if data.Value == nil {
		return nil, nil
	}
	return []byte(record.FormatText(data.Value)), nil
}

func (simpleHeaderConverter) Read(_ string, bytes []byte) (record.Data, error) {
	if bytes == nil {
		return record.Data{}, nil
	}
	return record.ParseText(stringConverter{}.decode(bytes)), nil
}

func (simpleHeaderConverter) WriteProbe(data record.Data) (record.Payload, error) {
	if data.Value == nil || record.HasUnknown(data.Value) {
		return probeOf(record.PlainText, hiddenAs(record.String, data.Value)), nil
	}
	return probeOf(record.PlainText, record.Data{Schema: record.Required(record.String), Value: record.FormatText(data.Value)}), nil
}

func (c simpleHeaderConverter) ReadProbe(payload record.Payload) (record.Data, error) {
	if bytes, exact := exactBytes(payload); exact {
		return c.Read("", bytes)
	}
	// The text "null" is read as null, with no schema.
	typical := payload.Format == record.UnknownFormat
	return record.Data{Schema: record.AnySchema, Value: &record.Unknown{NotNull: typical, MaybeSchemaless: !typical, Column: columnOf(payload.Data.Value)}}, nil
}
