package sample

import (
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/record"
)

// emit shapes a row as the source's class does.
func (f *Feed) emit(r *row) error {
	if f.source.Shape == endpoint.ChangeEvents && !r.value.isNull() && f.wantsEnvelope(r) {
		return f.changes(r, func(s *stream, label string, key, value record.Data) error {
			return f.hand(r, s, label, key, value)
		})
	}
	s := f.streamOf(r, "")
	key, value, err := f.emitted(r, s)
	if err != nil {
		return err
	}
	return f.hand(r, s, "", key, value)
}

// wantsEnvelope leaves alone a whole record that is no change event, such as a heartbeat with its
// own schema.
func (f *Feed) wantsEnvelope(r *row) bool {
	if !r.whole || !isWrapped(r.value.json) {
		return r.value.bytes == nil || r.value.writer != nil
	}
	return f.isChange(r)
}

func (f *Feed) emitted(r *row, s *stream) (key, value record.Data, err error) {
	if f.source.Shape == endpoint.MirroredBytes {
		return f.mirrored(r, s)
	}
	if key, err = f.dataOf(r.key); err != nil {
		return key, value, err
	}
	if value, err = f.dataOf(r.value); err != nil {
		return key, value, err
	}
	switch {
	case (f.source.Shape == endpoint.TextLines || f.source.Shape == endpoint.JSONDocuments) && value.Value != nil:
		line, err := f.jsonOf(r.value, s)
		return key, record.Data{Schema: record.Required(record.String), Value: line.Text()}, err
	case f.source.Shape == endpoint.TableRows || f.source.Shape == endpoint.ChangeEvents:
		if key, err = inferred(key, nil, &s.key); err == nil {
			value, err = f.typed(value, r.value, s)
		}
	case s.known != nil && !r.whole:
		value, err = f.typed(value, r.value, s)
	case r.value.columns != nil:
		var text []byte
		if text, err = f.jsonOf(r.value, s); err == nil {
			value.Value, err = convert.ParseJSON(text)
		}
	}
	return key, value, err
}

// mirrored is MirrorSourceTask.convertRecord.
func (f *Feed) mirrored(r *row, s *stream) (key, value record.Data, err error) {
	r.timestamp = r.timeOnTopic()
	r.partition = record.Known(r.partition.Value)
	key.Schema, value.Schema = record.Optional(record.Bytes), record.Optional(record.Bytes)
	keyBytes, valueBytes := r.key.verbatim(), r.value.verbatim()
	if !r.whole && !r.value.isNull() {
		valueBytes, err = f.rawBytes(r.value, s)
	}
	if keyBytes != nil {
		key.Value = keyBytes
	}
	if valueBytes != nil {
		value.Value = valueBytes
	}
	return key, value, err
}

func (p part) verbatim() []byte {
	switch {
	case p.bytes != nil:
		return p.bytes
	case p.data.Value != nil:
		return []byte(record.Text(p.data.Value))
	}
	return textBytes(p.json)
}

func (f *Feed) hand(r *row, s *stream, label string, key, value record.Data) error {
	input := Input{Line: r.line, Index: r.index, Label: label, Emitted: record.Record{
		Topic: s.topic, Partition: r.partition, Timestamp: r.timestamp, Key: key, Value: value,
	}}
	for _, header := range r.headers {
		var data record.Data
		switch text := header.Value.Bytes; {
		case text == nil:
		case f.source.Shape == endpoint.MirroredBytes:
			data = record.Data{Schema: record.Required(record.Bytes), Value: text}
		default:
			data = record.Data{Schema: record.Required(record.String), Value: string(text)}
		}
		input.Emitted.Headers = append(input.Emitted.Headers, record.Header{Name: header.Name, Data: data})
	}
	return f.take(&input)
}
