package sample

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// changes turns a row or a change event into Debezium's records: an envelope with a key, and the
// tombstone that follows a delete.
func (f *Feed) changes(r *row, take func(s *stream, label string, key, value record.Data) error) error {
	given, err := f.dataOf(r.value)
	if err != nil {
		return err
	}
	changes, err := changesIn(given.Value, r.op)
	if err == nil && changes == nil {
		f.notice("%s has events that change no row; they are left out.", f.file.Name)
	}
	for i := 0; i < len(changes) && err == nil; i++ {
		change := &changes[i]
		s := f.streamOf(r, change.table)
		var key, value record.Data
		if value, err = f.event(change, given, r.value, s); err != nil {
			return err
		}
		if key, err = f.changeKey(change, r.key, s); err != nil {
			return err
		}
		err = take(s, opLabels[change.op], key, value)
		if f.buried = change.op == "d" && !r.whole && (f.source.Shape != endpoint.ChangeEvents || f.source.Tombstones()); f.buried && err == nil {
			err = take(s, "tombstone", key, record.Data{})
		}
	}
	return err
}

// tableOf asks a sink's event where it came from.
func (f *Feed) tableOf(change *rowChange, s *stream) endpoint.Table {
	if f.connector.Direction != report.Sink {
		return f.source.Table(s.input)
	}
	source := fieldsOf(valueAt(fieldsOf(change.event), "source"))
	parts := strings.Split(s.input, ".")
	return endpoint.Table{
		Connector: "io.debezium.connector." + cmp.Or(textAt(source, "connector"), "postgresql") + ".",
		Prefix:    cmp.Or(textAt(source, "name"), parts[0]), Database: cmp.Or(textAt(source, "db"), "db"),
		Schema: cmp.Or(textAt(source, "schema"), "public"), Name: cmp.Or(textAt(source, "table"), parts[len(parts)-1]),
	}
}

// event also leaves the change's rows in the envelope's types.
func (f *Feed) event(change *rowChange, given record.Data, p part, s *stream) (_ record.Data, err error) {
	if s.envelope == nil {
		s.envelope = endpoint.NewEnvelope(f.tableOf(change, s))
	}
	if change.event != nil && given.Schema != nil {
		return given, nil
	}
	if s.envelope.Row.Type == record.String {
		change.before, change.after = documentText(change.before), documentText(change.after)
	} else if err := f.typeRows(change, given.Schema, p, s); err != nil {
		return given, err
	}
	event := fieldsOf(change.event)
	facts := endpoint.Change{Op: change.op, Before: change.before, After: change.after}
	sourceSchema, _ := s.envelope.Schema.Lookup("source")
	if facts.Source, err = filled(sourceSchema, fieldsOf(valueAt(event, "source")), change, s.envelope.KnownSource); err != nil {
		return given, fmt.Errorf("source: %w", err)
	}
	if facts.Rest, err = filled(s.envelope.Schema, event, change, nil); err != nil {
		return given, err
	}
	return s.envelope.Event(facts), nil
}

func documentText(document any) any {
	if _, isText := document.(string); isText || document == nil {
		return document
	}
	return string(appendPlain(nil, document))
}

func (f *Feed) typeRows(change *rowChange, columns *record.Schema, p part, s *stream) error {
	if columns == nil && change.row() != nil {
		row, err := f.typed(record.Data{Value: change.row()}, p, s)
		if columns = row.Schema; err != nil {
			return err
		}
		if change.after != nil && change.before != nil && s.known == nil {
			columns = infer(change.before, columns, true)
		}
		if change.after != nil {
			change.after = row.Value
		}
		if s.known != nil && change.before != nil {
			before, err := f.typed(record.Data{Value: change.before}, p, s)
			if change.before = before.Value; err != nil {
				return err
			}
		}
	}
	if columns != nil && columns != s.columns {
		table := f.tableOf(change, s)
		table.Row, s.columns, s.keySchema = columns, columns, nil
		s.envelope = endpoint.NewEnvelope(table)
	}
	var err error
	if change.after, err = conform(change.after, s.envelope.Row); err != nil {
		return fmt.Errorf("after: %w", err)
	}
	if change.before, err = conform(change.before, s.envelope.Row); err != nil {
		return fmt.Errorf("before: %w", err)
	}
	return nil
}

// filled gives every field but the rows a value, since a sample must hold nothing unknown.
func filled(schema *record.Schema, given *record.Map, change *rowChange, known map[string]any) (map[string]any, error) {
	values := make(map[string]any, len(schema.Fields))
	for _, field := range schema.Fields {
		if slices.Contains([]string{"before", "after", "source", "op"}, field.Name) {
			continue
		}
		value := valueAt(given, field.Name)
		if value == nil {
			value = standIn(field, change, known)
		} else if field.Schema.Type == record.String {
			value = record.Text(value)
		}
		var err error
		if values[field.Name], err = conform(value, field.Schema); err != nil {
			return nil, fmt.Errorf("field %s: %w", connect.Quote(field.Name), err)
		}
	}
	return values, nil
}

func standIn(field record.Field, change *rowChange, known map[string]any) any {
	switch {
	case known[field.Name] != nil:
		return known[field.Name]
	case field.Name == "ts_ms":
		return change.time
	case field.Name == "ts_us":
		return change.time * 1e3
	case field.Name == "ts_ns":
		return change.time * 1e6
	case field.Name == "snapshot":
		return record.Text(change.op == "r")
	case field.Schema.Optional:
		return nil
	case field.Schema.Type == record.String:
		return ""
	}
	return record.Narrow(0, field.Schema.Type)
}

// changeKey takes the key that the sample gives, else the row's key columns.
func (f *Feed) changeKey(change *rowChange, p part, s *stream) (record.Data, error) {
	if !p.isNull() {
		key, err := f.dataOf(p)
		if err != nil {
			return key, err
		}
		return inferred(key, nil, &s.key)
	}
	if document, isText := change.row().(string); isText {
		return documentKey(document, s.envelope), nil
	}
	row, isRow := change.row().(*record.Struct)
	if !isRow || len(row.Values) == 0 {
		return record.Data{}, nil
	}
	if s.keySchema == nil {
		s.keySchema = s.envelope.KeySchema(f.keyColumns(change, row.Schema, s))
	}
	key := record.NewStruct(s.keySchema)
	for i, field := range s.keySchema.Fields {
		column, _ := row.Lookup(field.Name)
		key.Values[i] = column.Value
	}
	return record.Data{Schema: s.keySchema, Value: key}, nil
}

func (f *Feed) keyColumns(change *rowChange, row *record.Schema, s *stream) *record.Schema {
	names := change.keys
	if f.source.Shape == endpoint.ChangeEvents {
		if configured := f.source.KeyColumns(f.tableOf(change, s)); configured != nil {
			names = configured
		}
	}
	key := &record.Schema{Fields: slices.DeleteFunc(slices.Clone(row.Fields), func(field record.Field) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return name == field.Name || endpoint.Matches(name, field.Name) })
	})}
	if len(key.Fields) == 0 {
		at := max(0, slices.IndexFunc(row.Fields, func(field record.Field) bool { return strings.EqualFold(field.Name, "id") }))
		if key.Fields = row.Fields[at : at+1]; !strings.EqualFold(key.Fields[0].Name, "id") {
			f.notice("The key of %s is taken to be its first column, %s; give another in a %s column or member.", connect.Quote(s.input), connect.Quote(key.Fields[0].Name), keyColumn)
		}
	}
	return key
}

// documentKey holds the JSON of a MongoDB document's _id.
func documentKey(document string, envelope *endpoint.Envelope) record.Data {
	parsed, _ := convert.ParseJSON([]byte(document)) // One that is not JSON has no id.
	id := appendPlain(nil, valueAt(fieldsOf(parsed), "_id"))
	key := &record.Struct{Schema: envelope.KeySchema(nil), Values: []any{string(id)}}
	return record.Data{Schema: key.Schema, Value: key}
}
