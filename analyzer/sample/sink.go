package sample

import (
	"bytes"
	"cmp"

	"github.com/connectlint/connectlint/analyzer/record"
)

// consume puts a row on a sink's topic.
func (f *Feed) consume(r *row) (err error) {
	s := f.streamOf(r, "")
	var key, value []byte
	switch {
	case r.whole:
		if key, err = f.key.verbatim(r.key); err == nil {
			value, err = f.value.verbatim(r.value)
		}
	case f.isChange(r):
		return f.consumeChanges(r, s)
	default:
		if key, err = f.keyBytes(r.key, s); err == nil {
			value, err = f.valueBytes(r.value, s)
		}
	}
	if err != nil {
		return err
	}
	return f.deliver(r, s, "", key, value)
}

// isChange tells whether Debezium wrote a sink's record. Canal's and Maxwell's events lie on a
// topic as they are.
func (f *Feed) isChange(r *row) bool {
	if r.op != "" || !bytes.Contains(r.value.json, []byte(`"op"`)) {
		return r.op != ""
	}
	data, err := f.dataOf(r.value)
	return err == nil && isDebezium(fieldsOf(data.Value))
}

func (f *Feed) consumeChanges(r *row, s *stream) error {
	return f.changes(r, func(_ *stream, label string, key, value record.Data) (err error) {
		var keyBytes, valueBytes []byte
		if f.key.readsPrimitive() {
			keyBytes, err = f.key.primitive(record.Text(firstField(key.Value)))
		} else {
			keyBytes, err = f.key.write(s.topic.Name, key)
		}
		asGiven := r.op == "" && (f.value.readsBareJSON() || f.value.readsText()) && value.Value != nil
		if valueBytes = r.value.json; err == nil && !asGiven {
			valueBytes, err = f.value.write(s.topic.Name, value)
		}
		if err != nil {
			return err
		}
		return f.deliver(r, s, label, keyBytes, valueBytes)
	})
}

func firstField(value any) any {
	for _, entry := range fieldsOf(value).Entries {
		return entry.Value
	}
	return value
}

func (f *Feed) keyBytes(p part, s *stream) ([]byte, error) {
	data, err := f.dataOf(p)
	if err != nil || data.Value == nil {
		return nil, err
	}
	if f.key.readsPrimitive() {
		return f.key.primitive(record.Text(data.Value))
	}
	if data, err = inferred(data, nil, &s.key); err != nil {
		return nil, err
	}
	return f.key.write(s.topic.Name, data)
}

func (f *Feed) valueBytes(p part, s *stream) ([]byte, error) {
	w := f.value
	switch {
	case p.isNull():
		return nil, nil
	case w.readsText():
		return f.rawBytes(p, s)
	case w.readsBareJSON(), w.component.Is(jsonConverter) && isWrapped(p.json):
		return f.jsonOf(p, s)
	case w.component.Is(avroConverter) && (p.writer != nil || s.known != nil && !isWrapped(p.json)):
		return f.avroBytes(p, s, true)
	}
	data, err := f.dataOf(p)
	if err == nil && w.readsPrimitive() {
		return w.primitive(record.Text(firstField(data.Value)))
	}
	if err == nil {
		data, err = f.typed(data, p, s)
	}
	if err != nil {
		return nil, err
	}
	return w.write(s.topic.Name, data)
}

func (f *Feed) deliver(r *row, s *stream, label string, key, value []byte) error {
	input := Input{Line: r.line, Index: r.index, Label: label, Message: record.Message{
		Topic: s.topic, Partition: cmp.Or(r.partition, record.Known(0)), Offset: cmp.Or(r.offset, record.Known(f.offset)),
		Timestamp: r.timeOnTopic(), Key: record.Payload{Bytes: key}, Value: record.Payload{Bytes: value}, Headers: r.headers,
	}}
	f.offset = input.Message.Offset.Value + 1
	return f.take(&input)
}

// timeOnTopic gives a record a timestamp, as Kafka does, unless the sample spells the record out.
func (r *row) timeOnTopic() record.Number {
	if r.whole {
		return r.timestamp
	}
	return record.Known(fixedTime)
}
