package dryrun_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/record"
)

// This file reads what testdata/jvm's Encoding.java writes. It panics on anything else.

type encodedRecord struct {
	Topic                        string
	Partition, Offset, Timestamp *int64
	Key, Value                   encodedData
	Headers                      []encodedData
}

// encodedData is a key, a value, a header or a struct's field.
type encodedData struct {
	Name   string
	Schema *encodedSchema
	Value  any
}

type encodedSchema struct {
	Type, Name, Doc string
	Optional        bool
	Version         *int32
	Default         any
	Parameters      map[string]string
	Fields          []encodedData
	Key, Value      *encodedSchema
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (e *encodedRecord) record() record.Record {
	r := record.Record{Topic: record.Exact(e.Topic), Partition: number(e.Partition), Timestamp: number(e.Timestamp), Key: e.Key.data(), Value: e.Value.data()}
	for _, header := range e.Headers {
		r.Headers = append(r.Headers, record.Header{Name: header.Name, Data: header.data()})
	}
	return r
}

func (e *encodedRecord) message() record.Message {
	m := record.Message{
		Topic: record.Exact(e.Topic), Partition: number(e.Partition), Offset: number(e.Offset), Timestamp: number(e.Timestamp),
		Key: e.Key.payload(), Value: e.Value.payload(),
	}
	for _, header := range e.Headers {
		m.Headers = append(m.Headers, record.RawHeader{Name: header.Name, Value: header.payload()})
	}
	return m
}

func number(value *int64) record.Number {
	if value == nil {
		return record.Number{}
	}
	return record.Known(*value)
}

func (e encodedData) data() record.Data {
	schema := e.Schema.schema()
	return record.Data{Schema: schema, Value: decodeValue(schema, e.Value)}
}

func (e encodedData) payload() record.Payload {
	if text, isText := e.Value.(string); isText {
		return record.Payload{Bytes: append([]byte{}, text...)}
	}
	bytes, _ := e.data().Value.([]byte)
	return record.Payload{Bytes: bytes}
}

func (e *encodedSchema) schema() *record.Schema {
	if e == nil {
		return nil
	}
	schema := &record.Schema{Optional: e.Optional, Name: e.Name, Version: e.Version, Doc: e.Doc, Key: e.Key.schema(), Value: e.Value.schema()}
	for schema.Type.String() != e.Type {
		schema.Type++
	}
	for _, name := range slices.Sorted(maps.Keys(e.Parameters)) {
		schema.Parameters = append(schema.Parameters, record.Parameter{Name: name, Value: e.Parameters[name]})
	}
	for _, field := range e.Fields {
		schema.Fields = append(schema.Fields, record.Field{Name: field.Name, Schema: field.Schema.schema()})
	}
	schema.Default = decodeValue(schema, e.Default)
	return schema
}

func decodeValue(expected *record.Schema, encoded any) any {
	list, isList := encoded.([]any)
	if !isList {
		return encoded
	}
	if expected == nil {
		expected = &record.Schema{}
	}
	switch kind, parts := list[0].(string), list[1:]; kind {
	case "struct":
		return decodeStruct(expected, parts[0], parts[1:])
	case "array":
		items := make([]any, len(parts))
		for i, part := range parts {
			items[i] = decodeValue(expected.Value, part)
		}
		return items
	case "map", "linked":
		value := &record.Map{Linked: kind == "linked"}
		for pair := range slices.Chunk(parts, 2) {
			value.Entries = append(value.Entries, record.Entry{Key: decodeValue(expected.Key, pair[0]), Value: decodeValue(expected.Value, pair[1])})
		}
		return value
	case "decimal":
		unscaled, _ := new(big.Int).SetString(parts[0].(string), 10)
		return record.Decimal{Unscaled: unscaled, Scale: int32(must(strconv.Atoi(parts[1].(string))))}
	default:
		return decodeScalar(kind, parts[0].(string))
	}
}

func decodeStruct(schema *record.Schema, ownSchema any, values []any) *record.Struct {
	if ownSchema != nil {
		var own encodedSchema
		must(0, json.Unmarshal(must(json.Marshal(ownSchema)), &own))
		schema = own.schema()
	}
	value := record.NewStruct(schema)
	for i, field := range schema.Fields {
		value.Values[i] = decodeValue(field.Schema, values[i])
	}
	return value
}

func decodeScalar(kind, text string) any {
	switch kind {
	case "bytes":
		return must(base64.StdEncoding.DecodeString(text))
	case "float32":
		return float32(must(strconv.ParseFloat(text, 32)))
	case "float64":
		return must(strconv.ParseFloat(text, 64))
	}
	whole := must(strconv.ParseInt(text, 10, 64))
	return map[string]any{"int8": int8(whole), "int16": int16(whole), "int32": int32(whole), "int64": whole, "instant": record.Instant(whole)}[kind]
}

// The dumps are equal when Java's objects are, and give a line to each part that is compared.

func dumpRecord(r record.Record) []string {
	lines := []string{
		fmt.Sprintf("topic %q partition %v timestamp %v", r.Topic.Name, r.Partition, r.Timestamp),
		"key schema " + dumpSchema(r.Key.Schema), "key " + dumpValue(r.Key.Value),
		"value schema " + dumpSchema(r.Value.Schema), "value " + dumpValue(r.Value.Value),
		fmt.Sprint(len(r.Headers), " headers"),
	}
	for _, header := range r.Headers {
		lines = append(lines, fmt.Sprintf("header %q %s %s", header.Name, dumpSchema(header.Schema), dumpValue(header.Value)))
	}
	return lines
}

func dumpMessage(m record.Message) []string {
	lines := []string{"written key " + dumpPayload(m.Key), "written value " + dumpPayload(m.Value), fmt.Sprint(len(m.Headers), " written headers")}
	for _, header := range m.Headers {
		lines = append(lines, fmt.Sprintf("written header %q %s", header.Name, dumpPayload(header.Value)))
	}
	return lines
}

func dumpPayload(payload record.Payload) string {
	if payload.IsNull() {
		return "<nil>"
	}
	return fmt.Sprintf("%#q", payload.Bytes)
}

func dumpSchema(s *record.Schema) string {
	if s == nil {
		return "none"
	}
	var parts []string
	add := func(has bool, part ...any) {
		if has {
			parts = append(parts, fmt.Sprint(part...))
		}
	}
	add(s.Optional, "optional")
	add(s.Name != "", "name=", s.Name)
	add(s.Doc != "", "doc=", s.Doc)
	add(s.Default != nil, "default=", dumpValue(s.Default))
	add(s.Key != nil, "key=", dumpSchema(s.Key))
	add(s.Value != nil, "value=", dumpSchema(s.Value))
	if s.Version != nil {
		add(true, "version=", *s.Version)
	}
	for _, parameter := range s.Parameters {
		add(true, parameter)
	}
	slices.Sort(parts)
	for _, field := range s.Fields {
		add(true, field.Name, ":", dumpSchema(field.Schema))
	}
	return fmt.Sprint(s.Type, parts)
}

func dumpValue(value any) string {
	var parts []string
	switch value := value.(type) {
	case *record.Struct:
		for i, field := range value.Schema.Fields {
			parts = append(parts, field.Name+":"+dumpValue(value.Values[i]))
		}
		return fmt.Sprint("struct", parts)
	case *record.Map:
		for _, entry := range value.Entries {
			parts = append(parts, dumpValue(entry.Key)+":"+dumpValue(entry.Value))
		}
		slices.Sort(parts)
		return fmt.Sprint("map", parts)
	case []any:
		for _, item := range value {
			parts = append(parts, dumpValue(item))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case string:
		return strconv.Quote(value)
	}
	return fmt.Sprintf("%T(%v)", value, value)
}
