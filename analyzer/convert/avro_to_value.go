package convert

import (
	"strconv"

	"github.com/connectlint/connectlint/analyzer/avro"
	"github.com/connectlint/connectlint/analyzer/record"
)

// Read decodes a record's bytes, such as a container's, as a source would emit them.
func (m *AvroMapping) Read(datum []byte) (record.Data, error) {
	value, _, err := avro.NewReader(m.avro, m.avro).Read(datum)
	if err != nil {
		return record.Data{}, err
	}
	return m.data(value)
}

// data is AvroData.toConnectData.
func (m *AvroMapping) data(value any) (record.Data, error) {
	switch {
	case m.err != nil:
		return record.Data{}, m.err
	case m.connect == nil:
		return record.Data{Value: fromAnything(value)}, nil
	}
	value, err := connectValue(m.connect, m.avro, value)
	if err != nil || value == nil {
		return record.Data{}, record.Located(err)
	}
	return record.Data{Schema: m.connect, Value: value}, nil
}

func connectValue(schema *record.Schema, s *avro.Schema, value any) (_ any, err error) {
	switch value := value.(type) {
	case avro.Chosen:
		return unionValue(schema, s, value)
	case *record.Map:
		object := &record.Map{Entries: make([]record.Entry, len(value.Entries)), Buckets: record.BucketsFor(len(value.Entries))}
		for i, entry := range value.Entries {
			object.Entries[i].Key = entry.Key
			if object.Entries[i].Value, err = connectValue(schema.Value, s.Element, entry.Value); err != nil {
				return nil, record.WithinItem(i, err)
			}
		}
		return object, nil
	case []any:
		return listValue(schema, s, value)
	}
	return scalarValue(schema, value)
}

func unionValue(schema *record.Schema, s *avro.Schema, chosen avro.Chosen) (_ any, err error) {
	branch := s.Branches[chosen.Branch]
	if branch.Type == avro.Null || onlyBranch(s) != nil {
		return connectValue(schema, branch, chosen.Value)
	}
	index := chosen.Branch
	if null := s.NullBranch(); null >= 0 && null < index {
		index--
	}
	union := record.NewStruct(schema)
	union.Values[index], err = connectValue(schema.Fields[index].Schema, branch, chosen.Value)
	return union, err
}

// listValue takes a record's fields, an array's items or a map's entries.
func listValue(schema *record.Schema, s *avro.Schema, values []any) (_ any, err error) {
	converted := make([]any, len(values))
	switch schema.Type {
	case record.StructType:
		for i, field := range schema.Fields {
			if converted[i], err = connectValue(field.Schema, s.Fields[i].Schema, values[i]); err != nil {
				return nil, record.Within(field.Name, err)
			}
		}
		return &record.Struct{Schema: schema, Values: converted}, nil
	case record.MapType:
		return entriesValue(schema, s.Element, values)
	}
	for i, item := range values {
		if converted[i], err = connectValue(schema.Value, s.Element, item); err != nil {
			return nil, record.WithinItem(i, err)
		}
	}
	return converted, nil
}

func entriesValue(schema *record.Schema, s *avro.Schema, entries []any) (any, error) {
	object, key := &record.Map{Buckets: record.BucketsFor(len(entries))}, 0
	if s.Fields[0].Name != "key" {
		key = 1
	}
	for i, entry := range entries {
		pair, _ := entry.([]any)
		name, err := connectValue(schema.Key, s.Fields[key].Schema, pair[key])
		if err != nil {
			return nil, record.WithinItem(i, err)
		}
		value, err := connectValue(schema.Value, s.Fields[1-key].Schema, pair[1-key])
		if err != nil {
			return nil, record.WithinItem(i, err)
		}
		object.Set(name, value)
	}
	return object, nil
}

// scalarValue narrows a number and applies a logical type.
func scalarValue(schema *record.Schema, value any) (any, error) {
	number, isInteger := record.Integer(value)
	switch content, isBytes := value.([]byte); {
	case isBytes && schema.Name == record.DecimalName:
		scale, err := strconv.ParseInt(schema.Parameter("scale"), 10, 32)
		if err != nil || len(content) == 0 {
			return nil, record.Faultf(record.BadData, "", "is a decimal with no digits or no scale")
		}
		return record.DecimalOf(content, int32(scale)), nil
	case !isInteger:
		return value, nil
	case schema.Name == record.DateName:
		return record.Instant(number) * record.Day, nil
	case schema.Name == record.TimeName && (number < 0 || record.Instant(number) > record.Day):
		return nil, record.Faultf(record.BadData, "", "is a time that is not within a day")
	case schema.Name == record.TimeName, schema.Name == record.TimestampName:
		return record.Instant(number), nil
	case schema.Type == record.Int8, schema.Type == record.Int16:
		return record.Narrow(number, schema.Type), nil
	}
	return value, nil
}
