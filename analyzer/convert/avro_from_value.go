package convert

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/connectlint/connectlint/analyzer/avro"
	"github.com/connectlint/connectlint/analyzer/record"
)

// appendTop is AvroData.fromConnectData and the serializer. It returns nil for null.
func (o avroOptions) appendTop(out []byte, data record.Data) ([]byte, error) {
	if record.HasUnknown(data.Value) {
		return nil, fmt.Errorf("part of the data is %w", record.ErrUnknown)
	}
	header := len(out)
	out, err := o.appendValue(out, data.Schema, data.Value)
	if err != nil || data.Value == nil {
		return nil, record.Located(err)
	}
	if s := data.Schema; s != nil && s.Type == record.Bytes && !s.Optional && s.Parameter(fixedSizeParameter) == "" {
		content, _ := physical(s, data.Value) // The serializer leaves out the length of bare bytes.
		out = append(out[:header], content.([]byte)...)
	}
	return out, nil
}

func (o avroOptions) appendValue(out []byte, schema *record.Schema, value any) ([]byte, error) {
	switch {
	case schema == nil:
		return o.appendAnything(out, value)
	case value == nil && !schema.Optional:
		return nil, record.Faultf(record.NullData, "", "is null, but its schema is not optional")
	case value == nil:
		return avro.AppendLong(out, branchIf(nullComesLast(schema))), nil
	case !schema.Holds(value):
		return nil, record.Faultf(record.BadData, "", "is %s, but its schema says %s", record.KindOf(value), schema.Kind())
	case schema.Optional && schema.Name != avroUnionName:
		out = avro.AppendLong(out, branchIf(!nullComesLast(schema)))
	}
	return o.appendContent(out, schema, value)
}

// nullComesLast holds because a union's default must be of its first type.
func nullComesLast(schema *record.Schema) bool {
	return schema.Default != nil && schema.Type != record.StructType
}

func (o avroOptions) appendContent(out []byte, schema *record.Schema, value any) ([]byte, error) {
	value, err := physical(schema, value)
	if err != nil {
		return nil, err
	}
	switch value := value.(type) {
	case bool:
		return avro.AppendBoolean(out, value), nil
	case float32:
		return avro.AppendFloat(out, value), nil
	case float64:
		return avro.AppendDouble(out, value), nil
	case string:
		return o.appendString(out, schema, value)
	case []byte:
		return appendAvroBytes(out, schema, value)
	case []any:
		return avro.AppendItems(out, value, func(out []byte, item any) ([]byte, error) { return o.appendValue(out, schema.Value, item) })
	case *record.Map:
		return avro.AppendItems(out, value.Ordered(), func(out []byte, entry record.Entry) ([]byte, error) {
			out, err := o.appendValue(out, schema.Key, entry.Key)
			if err != nil {
				return nil, err
			}
			return o.appendValue(out, schema.Value, entry.Value)
		})
	case *record.Struct:
		return o.appendStruct(out, schema, value)
	}
	number, _ := record.Integer(value)
	return avro.AppendLong(out, number), nil
}

// physical is the fromLogical of Connect's logical types.
func physical(schema *record.Schema, value any) (any, error) {
	switch value := value.(type) {
	case record.Decimal:
		if strconv.Itoa(int(value.Scale)) != schema.Parameter("scale") {
			return nil, record.Faultf(record.BadData, "", "is a decimal with another scale than its schema's")
		}
		return value.Bytes(), nil
	case record.Instant:
		switch {
		case schema.Name == record.TimestampName:
			return int64(value), nil
		case schema.Name == record.DateName && value%record.Day == 0:
			return int32(value / record.Day), nil
		case schema.Name == record.TimeName && 0 <= value && value < record.Day:
			return int32(value), nil
		}
		return nil, record.Faultf(record.BadData, "", "has both a date and a time of day, but its schema says %s", schema.Kind())
	}
	return value, nil
}

func (o avroOptions) appendString(out []byte, schema *record.Schema, text string) ([]byte, error) {
	if !o.isEnum(schema) {
		return avro.AppendBytes(out, text), nil
	}
	index := slices.Index(symbolsOf(schema), text)
	if index < 0 {
		return nil, record.Faultf(record.BadData, "", "is no symbol of enum %s", schema.Parameter(avroEnumParameter))
	}
	return avro.AppendLong(out, index), nil
}

func appendAvroBytes(out []byte, schema *record.Schema, content []byte) ([]byte, error) {
	const largestPadded = 1 << 10
	size, err := strconv.Atoi(schema.Parameter(fixedSizeParameter))
	if err != nil {
		return avro.AppendBytes(out, content), nil //nolint:nilerr // No size means no fixed type.
	}
	if schema.Name == record.DecimalName && size <= largestPadded {
		content = avro.SignExtend(content, size)
	}
	if len(content) != size {
		return nil, fmt.Errorf("what becomes of bytes of another length than %s is %w", fixedSizeParameter, record.ErrUnknown)
	}
	return append(out, content...), nil
}

func (o avroOptions) appendStruct(out []byte, schema *record.Schema, value *record.Struct) (_ []byte, err error) {
	if value.Contradicts(schema) {
		return nil, record.Faultf(record.BadData, "", "is a struct with another schema than the one beside it")
	}
	for i, field := range schema.Fields {
		item := value.At(i)
		if o.ignoreDefaults {
			item = value.Values[i]
		}
		switch {
		case schema.Name != avroUnionName:
			if out, err = o.appendValue(out, field.Schema, item); err != nil {
				return nil, record.Within(field.Name, err)
			}
		case item != nil:
			return o.appendContent(avro.AppendLong(out, i+branchIf(schema.Optional)), field.Schema, item)
		}
	}
	if schema.Name == avroUnionName {
		return o.appendValue(out, schema, nil)
	}
	return out, nil
}
