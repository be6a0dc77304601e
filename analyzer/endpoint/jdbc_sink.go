package endpoint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// jdbcSink follows Confluent's RecordValidator, FieldsMetadata and BufferedRecords. Aiven's sink is a fork of it.
type jdbcSink struct {
	*connect.Component
	primaryKey
	deletes, columns connect.Value
	database         sqlDatabase
	// takesText tells that a string value is written to one column.
	takesText bool
	// table returns a topic's table, or "" if it is unknown.
	table func(topic string) string
}

var jdbcKeyNames = primaryKeyNames{mode: "pk.mode", fields: "pk.fields"}

func receiveJDBC(connector *connect.Connector) *Sink {
	s := newJDBCSink(connector.Component)
	format := s.Get("table.name.format")
	s.takesText = !s.Versions.Before("10.9")
	s.table = func(topic string) string { return fillTopic(format, topic) }
	return s.task()
}

func newJDBCSink(c *connect.Component) *jdbcSink {
	return &jdbcSink{
		Component: c, primaryKey: jdbcKeyNames.read(c), database: sqlDatabaseOf(c),
		deletes: c.Get("delete.enabled"), columns: c.Get("fields.whitelist"),
	}
}

func (s *jdbcSink) task() *Sink { return &Sink{Put: s.put, Deletes: askedBy(s.deletes, "true")} }

func (s *jdbcSink) put(_ record.Topic, r *record.Record) Verdict {
	if r.Value.Value == nil && s.deletes.False() {
		return refuse(record.NullData, "delete.enabled", "the value is null, and "+showsKey(s.Component, "delete.enabled"),
			"set delete.enabled=true with pk.mode=record_key, or "+dropTombstonesFix)
	}
	if verdict := s.judgeValue(r); verdict.Fault != nil {
		return verdict
	}
	if verdict := s.judgeKey(r); verdict.Fault != nil {
		return verdict
	}
	topic := exactName(r.Topic)
	table := s.table(topic)
	if strings.Contains(topic, ".") && strings.Contains(table, topic) {
		if verdict := s.database.judgeDottedTable(table, r); verdict.Fault != nil {
			return verdict
		}
	}
	return Verdict{Deleted: !s.deletes.False() && record.MayBeNull(r.Value.Value), Destination: destination("table", table)}
}

func (s *jdbcSink) judgeValue(r *record.Record) Verdict {
	value := r.Value
	if value.Value == nil {
		return Verdict{}
	}
	if s.takesText && value.Schema != nil && dataType(value) == record.String && !s.mode.Is("record_value") && !s.columns.Filled() {
		return Verdict{}
	}
	if isNotStruct(value) {
		return refuseNonStruct(value, "the sink takes its columns from a struct's schema")
	}
	if row, isStruct := value.Value.(*record.Struct); isStruct && !s.columns.Unknown && s.database.isBuiltIn() {
		return s.judgeColumns(row, r)
	}
	return Verdict{}
}

// judgeColumns looks for a field that no column type fits. A null one can still be bound.
func (s *jdbcSink) judgeColumns(row *record.Struct, r *record.Record) Verdict {
	listed := s.columns.Items()
	for i, field := range row.Schema.Fields {
		kind := field.Schema.Type
		nested := kind == record.StructType || kind == record.MapType || kind == record.ArrayType && s.database.lacksArrays()
		if !nested || field.Maybe || row.At(i) == nil || listed != nil && !slices.Contains(listed, field.Name) {
			continue
		}
		if isChangeEvent(r.Value) {
			return refuse(record.BadData, "", "the value is a change event, whose nested structs have no column type", unwrapFix).at(field.Name)
		}
		if field.Schema.Optional && record.MayBeNull(row.At(i)) {
			r.Assume(connect.Quote(field.Name) + " is not always null")
		}
		message := fmt.Sprintf("the field %s is %s, which has no column type", connect.Quote(field.Name), typeInWords(record.Data{Schema: field.Schema}))
		return refuse(record.BadData, "", message, "flatten the value, or leave the field out").at(field.Name)
	}
	return Verdict{}
}

func checkJDBCSink(c settingsCheck) {
	if checkOtherVendorKeys(c, debeziumJDBCKey, "Debezium's") {
		return
	}
	if c.has("connection.username") && c.Config.Lacks("connection.user") {
		c.noEffect("this sink takes its login from connection.user, so connection.username is not used for it; rename the key", "connection.username")
	}
	mode := c.Get("pk.mode")
	if c.Get("delete.enabled").True() && mode.Filled() && !mode.Is("record_key") {
		c.clash("delete.enabled", "pk.mode", isRejected, "set pk.mode=record_key, the only mode that can delete")
		return
	}
	if mode.Is("none") && c.Get("insert.mode").Is("update") {
		c.noEffect(c.shows("insert.mode")+" while "+c.shows("pk.mode")+", so each UPDATE has no WHERE and overwrites every row; set pk.mode", "insert.mode", "pk.mode")
		return
	}
	if fields := c.Get("pk.fields"); mode.Is("kafka") && fields.Filled() && len(fields.Items()) != 3 {
		c.clash("pk.fields", "pk.mode", sinkFailsOnPut, "name three columns, for the topic, the partition and the offset, or none")
	}
	jdbcKeyNames.check(c, sinkFailsOnPut)
}
