package convert

import (
	"encoding/binary"

	"github.com/connectlint/connectlint/analyzer/record"
)

// probeOf is the payload of a converter that writes null for null, whatever the schema.
func probeOf(format record.Format, data record.Data) record.Payload {
	if data.Value == nil {
		return record.Payload{}
	}
	return record.Payload{Format: format, Data: data}
}

// exactBytes returns the bytes of a probe that leaves no doubt about them.
func exactBytes(payload record.Payload) ([]byte, bool) {
	switch value := payload.Data.Value; payload.Format {
	case record.PlainText:
		if t := record.TypeOf(value); t.IsPrimitive() && t != record.Bytes && !record.HasUnknown(value) {
			return []byte(record.Text(value)), true
		}
	case record.RawBytes, record.TwoByteNumber, record.FourByteNumber, record.EightByteNumber:
		if !record.HasUnknown(value) {
			bytes, err := binary.Append([]byte{}, binary.BigEndian, value)
			return bytes, err == nil
		}
	}
	return nil, false
}

// mayBeNullPayload tells whether the topic may hold null here, which every converter can read.
func mayBeNullPayload(payload record.Payload) bool {
	unknown, isUnknown := payload.Data.Value.(*record.Unknown)
	switch {
	case !isUnknown || unknown.NotNull || payload.Format == record.UnknownFormat:
		return false
	case payload.Format == record.BareJSON || payload.Format == record.EnvelopedJSON:
		return payload.Data.Schema == nil || unknown.MaybeSchemaless
	}
	return true
}

// columnOf returns the column whose content a value carries, or "".
func columnOf(value any) string {
	if unknown, isUnknown := value.(*record.Unknown); isUnknown {
		return unknown.Column
	}
	return ""
}

// mayBe tells whether a value may be of a type.
func mayBe(value any, t record.Type) bool {
	unknown, isUnknown := value.(*record.Unknown)
	return record.TypeOf(value) == t || isUnknown && unknown.Type == record.UnknownType
}

// readPrimitiveProbe is ReadProbe for a converter that makes one primitive type.
func readPrimitiveProbe(c Converter, t record.Type, payload record.Payload) (record.Data, error) {
	if bytes, exact := exactBytes(payload); exact {
		return c.Read("", bytes)
	}
	value := &record.Unknown{Type: t, NotNull: !mayBeNullPayload(payload), Column: columnOf(payload.Data.Value)}
	return record.Data{Schema: record.Optional(t), Value: value}, nil
}

// checkPrimitive fails for data that a converter of one type certainly cannot write.
func checkPrimitive(t record.Type, data record.Data, checksSchema bool) error {
	kind := record.KindOf(data.Value)
	unknown, _ := data.Value.(*record.Unknown)
	switch schema := data.Schema; {
	case checksSchema && schema != nil && schema.Type != t && schema.Type != record.UnknownType && (unknown == nil || !unknown.MaybeSchemaless):
		kind = schema.Kind()
	case record.MayBeNull(data.Value), mayBe(data.Value, t):
		return nil
	}
	return badValue("the converter writes only %s, but the data is of type %s", t, kind)
}

// describeProbe says what is on the topic, to follow "the topic holds".
func describeProbe(payload record.Payload) string {
	if payload.Format == record.PlainText && record.TypeOf(payload.Data.Value) == record.StructType {
		return "plain text of the form Struct{…}"
	}
	return string(payload.Format)
}
