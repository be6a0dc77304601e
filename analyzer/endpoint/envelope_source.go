package endpoint

import (
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/record"
)

// debeziumOrigin is what differs between Debezium's connectors.
type debeziumOrigin struct {
	// name is the value of source.connector.
	name string
	// topic lists the fields of the source block that make up a topic's name.
	topic  []string
	source *record.Schema
}

// origins lets all connectors of a kind share their schemas.
var origins sync.Map // of name to *debeziumOrigin

func originOf(class string) *debeziumOrigin {
	name, _, _ := strings.Cut(strings.TrimPrefix(class, "io.debezium.connector."), ".")
	origin, found := origins.Load(name)
	if !found {
		origin, _ = origins.LoadOrStore(name, new(describeOrigin(name)))
	}
	return origin.(*debeziumOrigin)
}

// describeOrigin follows each connector's SourceInfoStructMaker.
func describeOrigin(name string) debeziumOrigin {
	const text, long = record.String, record.Int64
	bySchema := []string{"name", "schema", "table"}
	schema, table := requiredField("schema", text), requiredField("table", text)
	switch name {
	case "postgresql":
		return debeziumOrigin{name, bySchema, sourceSchema(name, schema, table, optionalField("txId", long),
			optionalField("lsn", long), optionalField("xmin", long), optionalField("origin", text), optionalField("origin_lsn", long))}
	case "mysql", "mariadb":
		return debeziumOrigin{name, []string{"name", "db", "table"}, sourceSchema(name, optionalField("table", text),
			requiredField("server_id", long), optionalField("gtid", text), requiredField("file", text), requiredField("pos", long),
			requiredField("row", record.Int32), optionalField("thread", long), optionalField("query", text))}
	case "sqlserver":
		return debeziumOrigin{name, []string{"name", "db", "schema", "table"}, sourceSchema(name, schema, table,
			optionalField("change_lsn", text), optionalField("commit_lsn", text), optionalField("event_serial_no", long))}
	case "oracle":
		return debeziumOrigin{name, bySchema, sourceSchema(name, schema, table, optionalField("txId", text),
			optionalField("scn", text), optionalField("commit_scn", text), optionalField("lcr_position", text),
			optionalField("rs_id", text), optionalField("ssn", long), optionalField("redo_thread", record.Int32),
			optionalField("user_name", text), optionalField("redo_sql", text), optionalField("row_id", text),
			optionalField("commit_ts_ms", long), optionalField("start_scn", text), optionalField("start_ts_ms", long),
			optionalField("txSeq", long))}
	case "mongodb":
		return debeziumOrigin{name, []string{"name", "db", "collection"}, sourceSchema("mongo", requiredField("collection", text),
			requiredField("ord", record.Int32), optionalField("lsid", text), optionalField("txnNumber", long), optionalField("wallTime", long))}
	}
	source := sourceSchema(name)
	source.Rest.Open = true
	return debeziumOrigin{topic: bySchema, source: source}
}

func sourceSchema(connector string, own ...record.Field) *record.Schema {
	snapshot := &record.Schema{Type: record.String, Optional: true, Default: "false", Name: "io.debezium.data.Enum", Version: new(int32(1)),
		Parameters: []record.Parameter{{Name: "allowed", Value: "true,first,first_in_data_collection,last_in_data_collection,last,false,incremental"}}}
	common := []record.Field{
		requiredField("version", record.String), requiredField("connector", record.String), requiredField("name", record.String),
		requiredField("ts_ms", record.Int64), {Name: "snapshot", Schema: snapshot}, requiredField("db", record.String),
		optionalField("sequence", record.String), optionalField("ts_us", record.Int64), optionalField("ts_ns", record.Int64),
	}
	return versionedStruct("io.debezium.connector."+connector+".Source", 1, append(common, own...)...)
}

func versionedStruct(name string, version int32, fields ...record.Field) *record.Schema {
	return &record.Schema{Type: record.StructType, Name: name, Version: &version, Fields: fields}
}

func requiredField(name string, t record.Type) record.Field {
	return record.Field{Name: name, Schema: record.Required(t)}
}

func optionalField(name string, t record.Type) record.Field {
	return record.Field{Name: name, Schema: record.Optional(t)}
}
