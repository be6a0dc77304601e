package endpoint

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/record"
)

// Table is a table or a collection that a Debezium connector captures. An empty name is unknown.
type Table struct {
	// Connector is the connector's full class name.
	Connector string
	// Prefix is its topic.prefix.
	Prefix                 string
	Database, Schema, Name string
	// Row is a struct of the columns, and may be open. Nil means that none is known.
	Row *record.Schema
}

// Envelope builds one table's change events, as the newest Debezium does.
type Envelope struct {
	Schema *record.Schema
	// Row is the schema of before and after: a struct, or a JSON string for MongoDB.
	Row *record.Schema
	// Topic is the default one. It is unknown if any of its parts is.
	Topic record.Topic
	// KnownSource holds the fields of the source block that the table's name gives.
	KnownSource map[string]any

	namespace string
}

// Change is what one event says.
type Change struct {
	// Op is "c", "r", "u", "d" or "t".
	Op string
	// Before and After are nil, or values of Envelope.Row.
	Before, After any
	// Source and Rest hold the known fields of the source block and of the envelope itself, such as
	// ts_ms, in their schemas' types. A field that is left out is unknown.
	Source, Rest map[string]any
}

// NewEnvelope derives a table's schemas. A connector that we do not know gets an open source block.
func NewEnvelope(table Table) *Envelope {
	origin := originOf(table.Connector)
	e := &Envelope{Topic: record.Topic{Kind: record.UnknownTopic}, KnownSource: make(map[string]any, 6)}
	known := map[string]string{"connector": origin.name, "name": table.Prefix, "db": table.Database,
		"schema": table.Schema, "table": table.Name, "collection": table.Name}
	for field, name := range known {
		if name != "" {
			e.KnownSource[field] = name
		}
	}
	parts := make([]string, 0, 4)
	exact := true
	for _, field := range origin.topic {
		exact = exact && known[field] != ""
		parts = append(parts, cmp.Or(strings.Map(topicCharacter, known[field]), "?"))
	}
	e.namespace = strings.Join(parts, ".")
	if exact {
		e.Topic = record.Exact(e.namespace)
	}
	if origin.name == "mongodb" {
		e.describeDocuments(origin.source)
	} else {
		e.describeRows(origin.source, table.Row)
	}
	return e
}

func topicCharacter(r rune) rune {
	if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '.' || r == '-' {
		return r
	}
	return '_'
}

func (e *Envelope) describeRows(source, columns *record.Schema) {
	e.Row = &record.Schema{Type: record.StructType, Optional: true, Name: e.namespace + ".Value", Rest: record.Rest{Open: true}}
	if columns != nil {
		e.Row.Fields, e.Row.Rest = columns.Fields, columns.Rest
	}
	e.Schema = versionedStruct(e.namespace+".Envelope", 2,
		record.Field{Name: "before", Schema: e.Row}, record.Field{Name: "after", Schema: e.Row},
		record.Field{Name: "source", Schema: source}, transactionField(), requiredField("op", record.String),
		optionalField("ts_ms", record.Int64), optionalField("ts_us", record.Int64), optionalField("ts_ns", record.Int64))
}

func (e *Envelope) describeDocuments(source *record.Schema) {
	const namespace = "io.debezium.connector.mongodb.changestream."
	e.Row = &record.Schema{Type: record.String, Optional: true, Name: "io.debezium.data.Json", Version: new(int32(1))}
	truncated := versionedStruct(namespace+"truncatedarray", 1, requiredField("field", record.String), requiredField("size", record.Int32))
	update := versionedStruct(namespace+"updatedescription", 1,
		record.Field{Name: "removedFields", Schema: &record.Schema{Type: record.ArrayType, Optional: true, Value: record.Required(record.String)}},
		record.Field{Name: "updatedFields", Schema: e.Row},
		record.Field{Name: "truncatedArrays", Schema: &record.Schema{Type: record.ArrayType, Optional: true, Value: truncated}})
	update.Optional = true
	e.Schema = &record.Schema{Type: record.StructType, Name: e.namespace + ".Envelope", Fields: []record.Field{
		{Name: "before", Schema: e.Row}, {Name: "after", Schema: e.Row}, {Name: "updateDescription", Schema: update},
		{Name: "source", Schema: source}, optionalField("op", record.String), optionalField("ts_ms", record.Int64), transactionField(),
	}}
}

var transactionField = sync.OnceValue(func() record.Field {
	block := versionedStruct("event.block", 1, requiredField("id", record.String),
		requiredField("total_order", record.Int64), requiredField("data_collection_order", record.Int64))
	block.Optional = true
	return record.Field{Name: "transaction", Schema: block}
})

// KeySchema returns the schema of the table's keys, given a struct of the key's columns or nil if
// they are unknown. MongoDB's is always one string, id.
func (e *Envelope) KeySchema(columns *record.Schema) *record.Schema {
	key := &record.Schema{Type: record.StructType, Name: e.namespace + ".Key"}
	switch {
	case e.Row.Type == record.String:
		key.Fields = []record.Field{requiredField("id", record.String)}
	case columns == nil:
		key.Rest.Open = true
	default:
		key.Fields, key.Rest = columns.Fields, columns.Rest
	}
	return key
}

// UnknownRow returns a value for Before or After that is not null, and is otherwise unknown.
func (e *Envelope) UnknownRow() any {
	if e.Row.Type == record.String {
		return unknownOf(e.Row, true)
	}
	return unknownColumns(e.Row)
}

func unknownColumns(schema *record.Schema) *record.Struct {
	row := record.NewStruct(schema)
	for i, field := range schema.Fields {
		row.Values[i] = &record.Unknown{Type: field.Schema.Type, NotNull: !field.Schema.Optional, Column: field.Name}
	}
	return row
}

// Event returns the value of a change event.
func (e *Envelope) Event(change Change) record.Data {
	event := record.NewStruct(e.Schema)
	for i, field := range e.Schema.Fields {
		switch field.Name {
		case "before":
			event.Values[i] = change.Before
		case "after":
			event.Values[i] = change.After
		case "op":
			event.Values[i] = change.Op
		case "updateDescription":
			if event.Values[i] = change.Rest[field.Name]; event.Values[i] == nil && change.Op == "u" {
				event.Values[i] = unknownOf(field.Schema, true)
			}
		case "source":
			source := record.NewStruct(field.Schema)
			for j, inner := range field.Schema.Fields {
				source.Values[j] = givenOrUnknown(inner, change.Source, e.KnownSource)
			}
			event.Values[i] = source
		default:
			event.Values[i] = givenOrUnknown(field, change.Rest)
		}
	}
	return record.Data{Schema: e.Schema, Value: event}
}

func givenOrUnknown(field record.Field, given ...map[string]any) any {
	for _, values := range given {
		if value, found := values[field.Name]; found {
			return value
		}
	}
	// These are optional in the schema, but always set.
	alwaysSet := slices.Contains([]string{"ts_ms", "ts_us", "ts_ns", "table"}, field.Name)
	return unknownOf(field.Schema, alwaysSet)
}

// unknowns are shared, as nothing changes a value in place. The second of each type is not null.
var unknowns = sync.OnceValue(func() *[record.StructType + 1][2]record.Unknown {
	var all [record.StructType + 1][2]record.Unknown
	for t := range all {
		all[t] = [2]record.Unknown{{Type: record.Type(t)}, {Type: record.Type(t), NotNull: true}}
	}
	return &all
})

func unknownOf(schema *record.Schema, notNull bool) *record.Unknown {
	if notNull || !schema.Optional {
		return &unknowns()[schema.Type][1]
	}
	return &unknowns()[schema.Type][0]
}
