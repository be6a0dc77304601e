package endpoint

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

var debeziumKeyNames = primaryKeyNames{mode: "primary.key.mode", fields: "primary.key.fields"}

// debeziumJDBCSink follows JdbcChangeEventSink and KafkaDebeziumSinkRecord. It reads change events as they are.
type debeziumJDBCSink struct {
	*connect.Component
	primaryKey
	deletes, format connect.Value
}

func receiveDebeziumJDBC(connector *connect.Connector) *Sink {
	c := connector.Component
	s := &debeziumJDBCSink{c, debeziumKeyNames.read(c), c.Get("delete.enabled"), c.Get("collection.name.format")}
	if c.Config.Lacks("collection.name.format") && !c.Config.Lacks("table.name.format") {
		s.format = c.Get("table.name.format")
	}
	s.format.Unknown = s.format.Unknown || !c.Config.Lacks("collection.naming.strategy") || !c.Config.Lacks("table.naming.strategy")
	return &Sink{Put: s.put, Deletes: askedBy(s.deletes, "true")}
}

func (s *debeziumJDBCSink) put(_ record.Topic, r *record.Record) Verdict {
	deleted := record.MayBeNull(r.Value.Value)
	if isChangeEvent(r.Value) {
		op, _ := fieldPresence(r.Value, "op")
		deleted = deleted || op.Value == "d" || record.HasUnknown(op.Value)
	}
	switch {
	case r.Value.Value == nil && !s.deletes.True():
		return Verdict{Discarded: s.deletes.False(), Deleted: s.deletes.Unknown}
	case r.Value.Schema != nil && strings.Contains(r.Value.Schema.Name, "SchemaChangeValue"):
		// Some releases skip it, and others throw.
		return Verdict{}
	case r.Value.Value != nil && isNotStruct(r.Value) && !isCloudEvent(r.Value):
		return refuseNonStruct(r.Value, "the sink takes its columns from a struct's schema")
	}
	if verdict := s.judgeKeyShape(r.Key); verdict.Fault != nil {
		return verdict
	}
	if s.mode.Is("record_key") && dataType(r.Key).IsPrimitive() && holdsSince(s.Component, "3.5", r) {
		return refuse(record.NoFields, s.names.mode, "the key is "+typeInWords(r.Key)+", which the sink casts to a struct", "wrap it with HoistField$Key")
	}
	table := fillTopic(s.format, strings.ReplaceAll(exactName(r.Topic), ".", "_"))
	return Verdict{Deleted: deleted && !s.deletes.False(), Destination: destination("table", table)}
}

// isCloudEvent recognises the one map that the sink can read.
func isCloudEvent(value record.Data) bool {
	return value.Schema != nil && dataType(value) == record.MapType
}

// checkDebeziumJDBC follows JdbcSinkConnectorConfig.validate, which runs when the task starts.
func checkDebeziumJDBC(c settingsCheck) {
	if c.Get("field.include.list").Filled() && c.Get("field.exclude.list").Filled() {
		c.clash("field.exclude.list", "field.include.list", failsAtStart, "keep one of them")
	}
	mode, deletes := debeziumKeyNames.mode, c.Get("delete.enabled").True()
	switch {
	case checkOtherVendorKeys(c, confluentJDBCKey, "Confluent's"):
	case deletes && c.Config.Lacks(mode):
		// The validator takes an absent mode for record_key, and the task then runs with none.
		c.noEffect(c.shows("delete.enabled")+" while "+c.shows(mode)+", so a DELETE has no WHERE and can empty the table; set "+mode+"=record_key", "delete.enabled", mode)
	case deletes && (c.Get(mode).Is("none", "kafka") || c.Versions.Before("3.7") && c.Get(mode).Is("record_value", "record_header")):
		c.clash("delete.enabled", mode, failsAtStart, "set "+mode+"=record_key")
	default:
		debeziumKeyNames.check(c, "the task fails")
	}
}
