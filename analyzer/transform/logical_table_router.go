package transform

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// logicalRouter is ToLogicalTopicRouter, and ByLogicalTableRouter, which it succeeds.
type logicalRouter struct {
	topic *rewriter
	// identifier is nil when the key's new field holds the old topic as it is.
	identifier      *rewriter
	addsKeyField    bool
	keyField        string
	names           nameAdjustment
	keys, envelopes firstSchemas
	keepsNulls      change
}

func newLogicalRouter(o *options) Transform {
	l := &logicalRouter{
		topic: o.rewriter("topic.regex", "topic.replacement"), addsKeyField: o.flag("key.enforce.uniqueness"),
		keyField: o.raw("key.field.name"), names: o.nameAdjustment("schema.name.adjustment.mode"),
		keepsNulls: o.since(debezium, "3.6"),
	}
	if o.Versions.Before("2.0") && !o.has("schema.name.adjustment.mode") {
		l.names = avroAdjustment
	}
	if o.text("key.field.regex") != "" {
		if o.text("key.field.replacement") == "" {
			o.refuse("key.field.regex", `set "key.field.replacement" too`, `"key.field.regex" has no replacement`)
		}
		l.identifier = o.rewriter("key.field.regex", "key.field.replacement")
	}
	return l.apply
}

func (l *logicalRouter) apply(r *record.Record, notes *record.Notes) (bool, error) {
	oldTopic := r.Topic
	to, err := l.topic.rewrite(oldTopic)
	switch {
	case err != nil:
		return false, err
	case to.missed:
		notes.Skip(record.NoMatch, "topic.regex", "")
		return true, nil
	case to.topic.Kind != record.ExactTopic:
		l.blur(r)
		return true, nil
	case to.topic.Name == "":
		return true, nil
	}
	r.Topic = to.topic
	if err := keySide.unlessNull(r, l.renameKey(r, oldTopic)); err != nil {
		return false, err
	}
	if r.Value.Value == nil {
		return true, nil
	}
	event, _, err := changeEvent(r, nil)
	if event != nil {
		r.Value, err = l.renameEnvelope(r, event)
	}
	return err == nil, err
}

// blur forgets what would change if the topic matched.
func (l *logicalRouter) blur(r *record.Record) {
	routeTo(r, nil)
	key, isStruct := r.Key.Value.(*record.Struct)
	if !isStruct || !l.addsKeyField || key.Schema.Index(l.keyField) >= 0 {
		return
	}
	schema := *key.Schema
	schema.Fields = append(slices.Clip(schema.Fields), record.Field{Name: l.keyField, Schema: record.Required(record.String), Maybe: true})
	values := append(slices.Clip(key.Values), &record.Unknown{Type: record.String, NotNull: true})
	r.Key = record.Data{Schema: &schema, Value: &record.Struct{Schema: &schema, Values: values}}
}

func (l *logicalRouter) renameKey(r *record.Record, oldTopic record.Topic) error {
	if r.Key.Value == nil {
		r.Key.Schema = nil
		return nil
	}
	old, err := structIn(r.Key, "the key")
	if err != nil {
		return err
	}
	if unknown, _ := r.Key.Value.(*record.Unknown); unknown != nil && (mayBeNull(r.Key) || unknown.MaybeSchemaless) {
		r.Key = unknownFrom(r.Key, unknown.NotNull)
		return nil
	}
	schema, err := l.keys.get(old.Schema, func() (*record.Schema, error) {
		schema := l.renamed(old.Schema, r.Topic.Name+".Key")
		if !l.addsKeyField {
			return schema, nil
		}
		return schema, addField(schema, record.Field{Name: l.keyField, Schema: record.Required(record.String)}, "key.field.name")
	})
	if err != nil {
		return err
	}
	key := record.NewStruct(schema)
	copy(key.Values, l.withDefaults(r, old).Values)
	r.Key = record.Data{Schema: schema, Value: key}
	if l.addsKeyField {
		key.Values[schema.Index(l.keyField)], err = l.identify(oldTopic)
	}
	return err
}

func (l *logicalRouter) identify(topic record.Topic) (_ any, err error) {
	to := rerouting{topic: topic}
	if l.identifier != nil {
		to, err = l.identifier.rewrite(topic)
	}
	if to.topic.Kind != record.ExactTopic {
		return &record.Unknown{Type: record.String, NotNull: true}, err
	}
	return to.topic.Name, err
}

func (l *logicalRouter) renamed(source *record.Schema, name string) *record.Schema {
	schema := copyBasics(source, record.StructType)
	schema.Name, schema.Optional, schema.Fields = l.names.schemaName(name), source.Optional, slices.Clone(source.Fields)
	return schema
}

func (l *logicalRouter) renameEnvelope(r *record.Record, old *record.Struct) (record.Data, error) {
	schema, err := l.envelopes.get(old.Schema, func() (*record.Schema, error) { return l.envelopeSchema(old.Schema, r.Topic.Name) })
	if err != nil {
		return record.Data{}, err
	}
	event := record.NewStruct(schema)
	for i, field := range schema.Fields {
		if event.Values[i] = old.At(i); isRowState(field) && err == nil {
			if row, isStruct := event.Values[i].(*record.Struct); isStruct {
				event.Values[i] = l.withDefaults(r, row)
			}
			event.Values[i], err = movedRow(event.Values[i], field.Schema)
		}
		if event.Values[i] == nil && !field.Schema.Optional && !field.Maybe && err == nil {
			err = putField(event, field.Name, nil, "")
		}
	}
	return record.Data{Schema: schema, Value: event}, err
}

// withDefaults puts defaults in place of nulls, in the versions that do.
func (l *logicalRouter) withDefaults(r *record.Record, row *record.Struct) *record.Struct {
	for i := range row.Values {
		if row.Values[i] == nil && row.At(i) != nil && !l.keepsNulls.holds(r) {
			row = &record.Struct{Schema: row.Schema, Values: slices.Clone(row.Values)}
			row.Values[i] = row.At(i)
		}
	}
	return row
}

func isRowState(field record.Field) bool { return field.Name == "before" || field.Name == "after" }

// envelopeSchema gives both states the schema of before, or that of after if there is none.
func (l *logicalRouter) envelopeSchema(old *record.Schema, topic string) (*record.Schema, error) {
	schema := l.renamed(old, topic+envelopeSuffix)
	index := old.Index("before")
	if index < 0 {
		index = old.Index("after")
	}
	if index < 0 || old.Fields[index].Schema.Type == record.UnknownType {
		return schema, nil
	}
	state := old.Fields[index]
	if state.Schema.Type != record.StructType {
		fault := record.Faultf(record.NoFields, "", "field %s is no struct", connect.Quote(state.Name)).At(state.Name)
		fault.Fix = "use RegexRouter, or route after the unwrap"
		return nil, fault
	}
	row := l.renamed(state.Schema, topic+".Value")
	for i := range schema.Fields {
		if isRowState(schema.Fields[i]) {
			schema.Fields[i].Schema = row
		}
	}
	return schema, nil
}

// movedRow copies a row's fields by name into another schema.
func movedRow(state any, schema *record.Schema) (any, error) {
	if state == nil || isUnknown(state) || schema.Type != record.StructType {
		return state, nil
	}
	old, err := structIn(record.Data{Schema: schema, Value: state}, "the row")
	if err != nil {
		return nil, err
	}
	if slices.Equal(old.Schema.Fields, schema.Fields) {
		return &record.Struct{Schema: schema, Values: old.Values}, nil
	}
	row := record.NewStruct(schema)
	for i, field := range old.Schema.Fields {
		if err := putField(row, field.Name, old.Values[i], ""); err != nil {
			return nil, err
		}
	}
	if record.Validate(schema, row) != nil {
		return nil, record.Faultf(record.BadData, "", `"after" lacks a field that "before" requires`)
	}
	return row, nil
}
