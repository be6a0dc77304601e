package analyzer

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// stateWriter writes one record's states into a buffer that the next record reuses.
type stateWriter struct {
	connector *connect.Connector
	buffer    []byte
	// key and value spare writing again what a stage left alone.
	key, value written
}

type written struct {
	data    record.Data
	content report.Content
}

func (w *stateWriter) reset() { w.buffer, w.key, w.value = w.buffer[:0], written{}, written{} }

// keep takes the buffer with something appended, and returns that part.
func (w *stateWriter) keep(grown []byte) report.JSON {
	start := len(w.buffer)
	w.buffer = grown
	return slices.Clip(grown[start:])
}

func (w *stateWriter) number(number record.Number) report.JSON {
	if number.Presence != record.Present || number.Unknown {
		return nil
	}
	return w.keep(strconv.AppendInt(w.buffer, number.Value, 10))
}

func (w *stateWriter) json(data record.Data) report.JSON {
	if _, unknown := data.Value.(*record.Unknown); unknown {
		// An in-house transform made it, and null would be a claim.
		data = record.Data{Value: "(unknown)"}
	}
	grown, err := convert.AppendJSONKeepingNulls(w.buffer, data)
	if err != nil {
		// A transform can leave what JsonConverter refuses, such as a date with no schema.
		grown, _ = convert.AppendJSON(w.buffer, record.Data{Value: printable(data.Value)})
	}
	return w.keep(grown)
}

// printable drops every schema, and turns what only a schema can explain into a number or text.
func printable(value any) any {
	fields := &record.Map{Linked: true}
	switch value := value.(type) {
	case record.Instant:
		return int64(value)
	case record.Decimal:
		return value.String()
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = printable(item)
		}
		return items
	case *record.Struct:
		for i, field := range value.Schema.Fields {
			fields.Put(field.Name, printable(value.Values[i]))
		}
		return fields
	case *record.Map:
		for _, entry := range value.Ordered() {
			fields.Put(record.Text(entry.Key), printable(entry.Value))
		}
		return fields
	}
	return value
}

func (w *stateWriter) text(text string) report.JSON { return w.json(record.Data{Value: text}) }

func (w *stateWriter) state(topic record.Topic, partition, timestamp record.Number) report.State {
	state := report.State{Topic: topic.Name, Partition: w.number(partition), Timestamp: w.number(timestamp)}
	if topic.Kind != record.ExactTopic {
		state.Topic = connect.Redact(topic.Name) + " (unknown)"
	}
	return state
}

func (w *stateWriter) record(r *record.Record) report.State {
	state := w.state(r.Topic, r.Partition, r.Timestamp)
	state.Key, state.Value = w.content(&w.key, r.Key), w.content(&w.value, r.Value)
	for _, header := range r.Headers {
		shown := report.Header{Name: header.Name}
		if header.Value != nil {
			shown.Value = w.text(record.FormatText(header.Value))
		}
		state.Headers = append(state.Headers, shown)
	}
	return state
}

func (w *stateWriter) content(last *written, data record.Data) report.Content {
	if !sameData(last.data, data) {
		*last = written{data, report.Content{JSON: w.json(data)}}
		if raw, isBytes := data.Value.([]byte); isBytes {
			last.content.Readable = new(w.payload(raw, &connect.Component{}, report.Content{}))
		}
	}
	return last.content
}

// sameData is quick, and may miss that two values are equal.
func sameData(a, b record.Data) bool {
	switch a.Value.(type) {
	case []any, []byte:
		return a.Schema == b.Schema && record.Equal(a.Value, b.Value)
	}
	return a == b
}

// message shows what is on a topic. decoded, if known, is the record that it was written from.
func (w *stateWriter) message(m *record.Message, decoded *report.State) *report.State {
	state := w.state(m.Topic, m.Partition, m.Timestamp)
	if decoded == nil {
		decoded = &report.State{}
	}
	state.Key = w.payload(m.Key.Bytes, w.connector.KeyConverter, decoded.Key)
	state.Value = w.payload(m.Value.Bytes, w.connector.ValueConverter, decoded.Value)
	for _, header := range m.Headers {
		shown := report.Header{Name: header.Name}
		if header.Value.Bytes != nil {
			shown.Value = w.text(string(bytes.ToValidUTF8(header.Value.Bytes, []byte("\ufffd"))))
		}
		state.Headers = append(state.Headers, shown)
	}
	return &state
}

// payload is the inverse of how a whole-record line is read.
func (w *stateWriter) payload(raw []byte, converter *connect.Component, decoded report.Content) report.Content {
	isText := utf8.Valid(raw) && !slices.ContainsFunc(raw, func(c byte) bool { return c < '\t' })
	asJSON := converter.Is("org.apache.kafka.connect.json.JsonConverter")
	switch {
	case raw == nil:
		return report.Content{}
	case !isText && decoded.Readable != nil:
		return report.Content{Bytes: raw}
	case !isText:
		return report.Content{JSON: decoded.JSON, Bytes: raw}
	case asJSON && string(raw) == "null":
		return report.Content{Bytes: raw}
	case asJSON && bytes.Equal(raw, decoded.JSON):
		return decoded
	case asJSON || !converter.Is("org.apache.kafka.connect.storage.StringConverter") && bytes.IndexAny(raw, "{[") == 0:
		if compact := bytes.NewBuffer(w.buffer); json.Compact(compact, raw) == nil {
			return report.Content{JSON: w.keep(compact.Bytes())}
		} else if asJSON {
			return report.Content{JSON: w.text(string(raw)), Bytes: raw}
		}
	}
	return report.Content{JSON: w.text(string(raw))}
}
