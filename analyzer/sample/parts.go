package sample

import (
	"errors"
	"fmt"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// The converters that decide how a sample is read.
const (
	jsonConverter   = "org.apache.kafka.connect.json.JsonConverter"
	stringConverter = "org.apache.kafka.connect.storage.StringConverter"
	bytesConverter  = "org.apache.kafka.connect.converters.ByteArrayConverter"
	avroConverter   = "io.confluent.connect.avro.AvroConverter"
)

// standardConverter configures one with its defaults. It contacts no registry, whatever the URL.
func standardConverter(class string, schemas *convert.Schemas) (convert.Converter, error) {
	config := connect.NewConfig([]connect.Setting{{Key: "schema.registry.url", Value: "mock://sample"}}, false)
	return convert.New(&connect.Component{
		Kind: catalog.Converter, Name: connect.ValueConverterKey, Config: config,
		Class: connect.Value{Text: class}, Plugin: catalog.Find(catalog.Converter, class),
	}, schemas)
}

// appendPlain writes a value that JSON gave or that we made up, which cannot fail.
func appendPlain(text []byte, value any) []byte {
	text, _ = convert.AppendJSON(text, record.Data{Value: value})
	return text
}

// isWrapped recognises what JsonConverter writes with schemas enabled.
func isWrapped(value report.JSON) bool {
	members := 0
	for name, member := range value.Members() {
		if members++; name != "payload" && (name != "schema" || !member.IsObject() && !member.IsNull()) {
			return false
		}
	}
	return members == 2
}

// dataOf reads a part, with the schema that it carries if any.
func (f *Feed) dataOf(p part) (data record.Data, err error) {
	switch {
	case p.writer != nil:
		return f.schemas.decode(p.writer, p.bytes)
	case p.bytes != nil:
		return record.Data{Schema: record.Optional(record.Bytes), Value: p.bytes}, nil
	case p.json.IsNull():
		return p.data, nil
	case !isWrapped(p.json):
		data.Value, err = convert.ParseJSON(p.json)
		return data, err
	}
	if f.unwrapper == nil {
		if f.unwrapper, err = standardConverter(jsonConverter, nil); err != nil {
			return data, err
		}
	}
	return f.unwrapper.Read("", p.json)
}

// typed gives schemaless data the stream's known schema, or else one that fits it.
func (f *Feed) typed(data record.Data, p part, s *stream) (record.Data, error) {
	if _, isRow := data.Value.(*record.Map); !isRow || data.Schema != nil || s.known == nil {
		return inferred(data, p.columns, &s.value)
	}
	datum, err := encode(s.known, data.Value, p)
	if err != nil {
		return data, err
	}
	return f.schemas.decode(s.known, datum)
}

// inferred keeps the schema in last, so that like records share it.
func inferred(data record.Data, columns *record.Schema, last **record.Schema) (_ record.Data, err error) {
	if data.Schema != nil || data.Value == nil {
		return data, nil
	}
	if *last == nil {
		*last = columns
	}
	if data.Schema = infer(data.Value, *last, false); data.Schema != *last && data.Schema.Type == record.StructType {
		// Connectors build a record's outermost struct as required.
		data.Schema.Optional = false
	}
	*last = data.Schema
	data.Value, err = conform(data.Value, data.Schema)
	return data, err
}

// jsonOf returns a value as JSON without a schema, or as the sample has it.
func (f *Feed) jsonOf(p part, s *stream) (report.JSON, error) {
	if len(p.json) > 0 {
		return p.json, nil
	}
	data, err := f.dataOf(p)
	if err == nil && p.columns != nil {
		data, err = f.typed(data, p, s)
	}
	if err != nil {
		return nil, err
	}
	return convert.AppendJSON(nil, data)
}

// topicWriter writes one part of a record as a sink's converter expects to find it.
type topicWriter struct {
	component *connect.Component
	// converter is nil if it cannot be configured, in which case the pipeline says why.
	converter convert.Converter
}

func newTopicWriter(component *connect.Component, schemas *Schemas) topicWriter {
	converter, err := convert.New(component, schemas.Registry)
	if err != nil {
		converter = nil
	}
	return topicWriter{component, converter}
}

func (w topicWriter) readsBareJSON() bool {
	return w.converter == nil || w.component.Is(jsonConverter) && !w.component.Get("schemas.enable").True()
}

func (w topicWriter) readsText() bool { return w.component.Is(stringConverter, bytesConverter) }

func (w topicWriter) readsPrimitive() bool {
	return w.converter != nil && catalog.InKafkaPackage(w.component.FullClass()) && !w.readsText() && !w.component.Is(jsonConverter)
}

// verbatim returns the bytes that a whole record's key or value stands for.
func (w topicWriter) verbatim(p part) ([]byte, error) {
	switch {
	case p.bytes != nil || p.json.IsNull():
		return p.bytes, nil
	case w.component.Is(jsonConverter):
		return p.json, nil
	case w.readsPrimitive() && !p.json.IsString() && !p.json.IsObject():
		return w.primitive(string(p.json))
	}
	return textBytes(p.json), nil
}

var primitiveTypes = map[string]record.Type{
	"ShortConverter": record.Int16, "IntegerConverter": record.Int32, "LongConverter": record.Int64,
	"FloatConverter": record.Float32, "DoubleConverter": record.Float64, "BooleanConverter": record.Boolean,
}

func (w topicWriter) primitive(text string) ([]byte, error) {
	class := w.component.FullClass()
	for name, t := range primitiveTypes {
		if class == "org.apache.kafka.connect.converters."+name {
			value, err := fromText(text, record.Optional(t))
			if err != nil {
				return nil, fmt.Errorf("%w, which %s reads", err, name)
			}
			return w.write("", record.Data{Schema: record.Optional(t), Value: value})
		}
	}
	return []byte(text), nil
}

// write returns data as the converter would have written it.
func (w topicWriter) write(topic string, data record.Data) ([]byte, error) {
	switch text, isText := data.Value.(string); {
	case data.Value == nil:
		return nil, nil
	case w.readsText() && isText:
		return []byte(text), nil
	case w.readsText() || w.converter == nil:
		return convert.AppendJSON(nil, data)
	}
	written, err := w.converter.Write(topic, data)
	if errors.Is(err, record.ErrUnknown) {
		return nil, fmt.Errorf("%w; give its bytes as value_base64 in a *.records.jsonl file", err)
	} else if err != nil {
		return nil, fmt.Errorf("%s cannot write this to a topic: %w", w.component.Name, err)
	}
	return written, nil
}
