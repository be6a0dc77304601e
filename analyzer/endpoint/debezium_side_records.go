package endpoint

import (
	"sync"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// appendSideRecords adds the records that carry no row. They pass through the transforms too.
func (d capture) appendSideRecords(probes []Probe) []Probe {
	add := func(event Event, cause connect.Value, r record.Record, topic ...connect.Value) {
		if r.Topic = unknownTopic; d.prefix().Filled() {
			r.Topic = exactTopic(topic...)
		}
		probes = append(probes, Probe{event, r, cause.Setting})
	}
	prefix, delimiter := d.prefix(), d.delimiter()
	interval := d.config.Get("heartbeat.interval.ms")
	if every, isNumber := interval.Int(); isNumber && every > 0 {
		add(Heartbeat, interval, heartbeatRecord(), d.heartbeatTopic()...)
	}
	if changes := d.config.Get("include.schema.changes"); changes.True() && d.keepsHistory() {
		add(SchemaChange, changes, d.schemaChange(), prefix, connect.Value{Unknown: delimiter.Unknown})
	}
	if metadata := d.config.Get("provide.transaction.metadata"); metadata.True() && !d.config.Get("snapshot.mode").Is("initial_only") {
		suffix := d.config.Get("topic.transaction")
		suffix.Unknown = suffix.Unknown || d.config.Config.Setting("transaction.topic") != nil
		add(Transaction, metadata, transactionRecord(), prefix, delimiter, suffix)
	}
	return probes
}

func (d capture) heartbeatTopic() []connect.Value {
	if name := d.config.Get("topic.heartbeat.name"); !name.Empty() {
		return []connect.Value{name}
	}
	key := "topic.heartbeat.prefix"
	if d.beforeTwo() {
		key = "heartbeat.topics.prefix"
	}
	return []connect.Value{d.config.Get(key), d.delimiter(), d.prefix()}
}

// The schemas are those of SchemaFactory.
var (
	heartbeatRecord = sync.OnceValue(func() record.Record {
		return record.Record{
			Partition: record.Known(0),
			Key:       sideData("common.ServerNameKey", requiredField("serverName", record.String)),
			Value:     sideData("common.Heartbeat", requiredField("ts_ms", record.Int64)),
		}
	})
	transactionRecord = sync.OnceValue(func() record.Record {
		count := versionedStruct("event.collection", 1, requiredField("data_collection", record.String), requiredField("event_count", record.Int64))
		count.Optional = true
		id := requiredField("id", record.String)
		return record.Record{
			Key: sideData("common.TransactionMetadataKey", id),
			Value: sideData("common.TransactionMetadataValue", requiredField("status", record.String), id, optionalField("event_count", record.Int64),
				record.Field{Name: "data_collections", Schema: &record.Schema{Type: record.ArrayType, Optional: true, Value: count}},
				requiredField("ts_ms", record.Int64)),
		}
	})
	schemaChanges sync.Map // of a connector's name to record.Record
)

func (o *debeziumOrigin) schemaChange() record.Record {
	if shared, found := schemaChanges.Load(o.name); found {
		return shared.(record.Record)
	}
	change := versionedStruct("io.debezium.connector.schema.Change", 1)
	change.Rest.Open = true
	r := record.Record{
		Partition: record.Known(0),
		Key:       sideData(o.name+".SchemaChangeKey", requiredField("databaseName", record.String)),
		Value: sideData(o.name+".SchemaChangeValue", record.Field{Name: "source", Schema: o.source}, requiredField("ts_ms", record.Int64),
			optionalField("databaseName", record.String), optionalField("schemaName", record.String), optionalField("ddl", record.String),
			record.Field{Name: "tableChanges", Schema: &record.Schema{Type: record.ArrayType, Value: change}}),
	}
	schemaChanges.Store(o.name, r)
	return r
}

func sideData(name string, fields ...record.Field) record.Data {
	schema := versionedStruct("io.debezium.connector."+name, 1, fields...)
	return record.Data{Schema: schema, Value: unknownFields(schema)}
}

// unknownFields fills a struct whose fields are no columns.
func unknownFields(schema *record.Schema) *record.Struct {
	value := record.NewStruct(schema)
	for i, field := range schema.Fields {
		if value.Values[i] = unknownOf(field.Schema, false); field.Schema.Type == record.StructType {
			value.Values[i] = unknownFields(field.Schema)
		}
	}
	return value
}
