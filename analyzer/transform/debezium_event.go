package transform

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

const (
	envelopeSuffix    = ".Envelope"
	debeziumException = "io.debezium.DebeziumException"
)

// namedWith tells whether a schema's name has a suffix, which is all that SmtManager checks. A
// struct that is open and has no name is one that we cannot see, name and all.
func namedWith(schema *record.Schema, suffix string) record.Presence {
	switch {
	case schema == nil:
		return record.Absent
	case strings.HasSuffix(schema.Name, suffix):
		return record.Present
	case schema.Name == "" && (schema.Type == record.UnknownType || schema.Rest.Open):
		return record.Possible
	}
	return record.Absent
}

// changeEvent returns the envelope in a value that is not null, if it is certainly one. It notes a
// value that is certainly none.
func changeEvent(r *record.Record, notes *record.Notes) (*record.Struct, record.Presence, error) {
	presence := namedWith(r.Value.Schema, envelopeSuffix)
	switch {
	case presence == record.Absent && !mayBeNull(r.Value):
		notes.Skip(record.NotEnvelope, "", "")
	case presence == record.Present && mayBeNull(r.Value):
		presence = record.Possible
	case presence == record.Present:
		event, err := structIn(r.Value, "the value")
		return event, presence, err
	}
	return nil, presence, nil
}

// structIn is Requirements.requireStruct. It takes an unknown value that may be a struct for one.
func structIn(data record.Data, what string) (*record.Struct, error) {
	switch value := data.Value.(type) {
	case nil:
		return nil, record.Faultf(record.NullData, "", "%s is null", what)
	case *record.Struct:
		return value, nil
	case *record.Unknown:
		if data.Schema != nil && (value.Type == record.UnknownType || value.Type == record.StructType) {
			if fields, isStruct := opened(data, &record.Unknown{}).(*record.Struct); isStruct {
				return fields, nil
			}
		}
	}
	if data.Schema == nil {
		return nil, record.Faultf(record.NoSchema, "", "%s has no schema, so it is no struct", what)
	}
	return nil, record.Faultf(record.NoFields, "", "%s is %s, not a struct", what, describe(data))
}

// columnOf is Struct.get, and blames key for a field that is certainly absent.
func columnOf(value *record.Struct, name, key string) (record.Data, error) {
	data, presence := value.Lookup(name)
	if presence == record.Absent {
		return data, record.Faultf(record.MissingField, key, "there is no field %s", connect.Quote(name)).At(name)
	}
	if data.Value == nil {
		data.Value = data.Schema.Default
	}
	return data, nil
}

// typedColumnOf is Struct.getString and its like, which ignore defaults.
func typedColumnOf(value *record.Struct, name, key string, kind record.Type) (record.Data, error) {
	data, err := columnOf(value, name, key)
	if err != nil {
		return data, err
	}
	data, _ = value.Lookup(name)
	_, isDate := data.Value.(record.Instant)
	if isDate || data.Schema.Type != kind && data.Schema.Type != record.UnknownType {
		return data, record.Faultf(record.BadData, key, "field %s is not a plain %s", connect.Quote(name), kind).At(name)
	}
	return data, nil
}

// stateOf returns an event's before, after or updateDescription, if we can tell whether it is null.
func stateOf(event *record.Struct, name string) (record.Data, error) {
	data, err := columnOf(event, name, "")
	if err == nil && mayBeNull(data) {
		err = cannotTell("whether " + connect.Quote(name) + " is null")
	}
	return data, err
}

// putField is Struct.put, for a struct that is still being built.
func putField(target *record.Struct, name string, value any, key string) error {
	index := target.Schema.Index(name)
	if index < 0 {
		if _, presence := target.Schema.Lookup(name); presence == record.Possible {
			return nil
		}
		return record.Faultf(record.BadData, key, "the new struct's schema has no field %s", connect.Quote(name)).At(name)
	}
	if record.Validate(target.Schema.Fields[index].Schema, value) != nil {
		return record.Faultf(record.BadData, key, "the value for field %s does not fit its schema", connect.Quote(name)).At(name)
	}
	target.Values[index] = value
	return nil
}

// withHeaders adds headers without touching the slice that other records share.
func withHeaders(r *record.Record, headers ...record.Header) {
	r.Headers = append(r.Headers[:len(r.Headers):len(r.Headers)], headers...)
}

// routeTo sets the topic to a string that may be unknown.
func routeTo(r *record.Record, name any) {
	if text, known := name.(string); known {
		r.Topic = record.Exact(text)
	} else {
		r.Topic = record.Topic{Kind: record.UnknownTopic}
	}
}

func isUnknown(value any) bool {
	_, unknown := value.(*record.Unknown)
	return unknown
}
