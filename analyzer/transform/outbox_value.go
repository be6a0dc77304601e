package transform

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// setValue makes the payload the record's value, alone or beside the columns placed in the envelope.
func (e *eventRouter) setValue(r *record.Record, row outboxRow, payload, route record.Data) (err error) {
	if e.expansion != nil {
		if payload, err = e.expansion.expand(r, e.payload.name, payload); err != nil {
			return err
		}
	}
	if r.Value = payload; e.wrapsPayload {
		if r.Value, err = e.wrap(row, payload, route); err != nil {
			return err
		}
	}
	text, isText := payload.Value.(string)
	switch unknown, _ := r.Value.Value.(*record.Unknown); {
	case !e.emptyPayloadIsATombstone:
	case payload.Value == nil || isText && connect.Trim(text) == "":
		r.Value = record.Data{}
	case unknown != nil:
		r.Value.Value = &record.Unknown{Type: unknown.Type, Column: unknown.Column, MaybeSchemaless: true}
	}
	return nil
}

func (e *eventRouter) wrap(row outboxRow, payload, route record.Data) (record.Data, error) {
	schema, err := e.wrapperSchema(row, payload.Schema, route)
	if err != nil {
		return record.Data{}, err
	}
	wrapper := record.NewStruct(schema)
	err = putField(wrapper, "payload", payload.Value, e.payload.key)
	for _, p := range e.placements {
		if data, absent := columnOf(row.Struct, p.column, ""); p.place == "envelope" && absent == nil && err == nil {
			err = putField(wrapper, p.alias, data.Value, placementKey)
		}
	}
	return record.Data{Schema: schema, Value: wrapper}, err
}

// wrapperSchema is cached as Debezium caches it: by the version column, else by the payload's schema.
func (e *eventRouter) wrapperSchema(row outboxRow, payload *record.Schema, route record.Data) (*record.Schema, error) {
	derive := func() (*record.Schema, error) { return e.newWrapperSchema(row.Schema, payload, route) }
	if !e.version.isSet {
		return e.wrappers.get(payload, derive)
	}
	version, err := e.version.in(row, record.Int32)
	if err != nil {
		return nil, err
	}
	if cached := e.byVersion[version.Value]; cached != nil {
		return cached, nil
	}
	schema, err := derive()
	if number, known := version.Value.(int32); err == nil && known {
		schema.Version = &number
	}
	if len(e.byVersion) < maxCachedSchemas {
		e.byVersion[version.Value] = schema
	}
	return schema, err
}

func (e *eventRouter) newWrapperSchema(row, payload *record.Schema, route record.Data) (*record.Schema, error) {
	name := record.Text(route.Value)
	if row.Name != "" {
		last := strings.LastIndexByte(row.Name, '.') + 1
		name = row.Name[:last] + name + "." + row.Name[last:]
	}
	schema := &record.Schema{Type: record.StructType, Name: name, Fields: []record.Field{{Name: "payload", Schema: payload}}}
	for _, p := range e.placements {
		if column, presence := row.Lookup(p.column); p.place == "envelope" && presence != record.Absent {
			field := record.Field{Name: p.alias, Schema: column, Maybe: presence == record.Possible && e.ignoresMissing}
			if err := addField(schema, field, placementKey); err != nil {
				return nil, err
			}
		}
	}
	return schema, nil
}
