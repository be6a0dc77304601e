package transform

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

const (
	placementKey = "table.fields.additional.placement"
	updateKey    = "table.op.invalid.behavior"
)

// eventRouter is the outbox EventRouter.
type eventRouter struct {
	id, key, payload, route, timestamp, version outboxColumn
	placements                                  []placement
	topic                                       *rewriter
	// expansion is nil unless the payload is expanded.
	expansion                              *jsonExpansion
	failsOnUpdate, ignoresMissing          bool
	wrapsPayload, emptyPayloadIsATombstone bool
	// older is set when the config has keys that the newest version ignores.
	older     change
	wrappers  firstSchemas
	byVersion map[any]*record.Schema
}

// outboxColumn is a setting that names a column.
type outboxColumn struct {
	key, name string
	isSet     bool
}

// in reads the column. Oracle's provider puts the default names in upper case.
func (c outboxColumn) in(row outboxRow, kind record.Type) (record.Data, error) {
	name := c.name
	if row.oracle && !c.isSet {
		name = strings.ToUpper(name)
	}
	if kind == record.UnknownType {
		return columnOf(row.Struct, name, c.key)
	}
	return typedColumnOf(row.Struct, name, c.key, kind)
}

type outboxRow struct {
	*record.Struct
	oracle bool
}

// placement is an item of table.fields.additional.placement.
type placement struct{ column, place, alias string }

func newEventRouter(o *options) Transform {
	column := func(key string) outboxColumn { return outboxColumn{key, o.raw(key), o.has(key)} }
	e := &eventRouter{
		id: column("table.field.event.id"), key: column("table.field.event.key"), payload: column("table.field.event.payload"),
		route: column("route.by.field"), timestamp: column("table.field.event.timestamp"), version: column("table.field.event.schema.version"),
		topic: o.rewriter("route.topic.regex", "route.topic.replacement"), expansion: o.jsonExpansion(),
		failsOnUpdate: o.value(updateKey).Is("fatal"), ignoresMissing: o.value("table.field.additional.missing").Is("ignore"),
		emptyPayloadIsATombstone: o.flag("route.tombstone.on.empty.payload"), byVersion: map[any]*record.Schema{},
	}
	e.readRetiredKeys(o)
	for _, item := range o.rawList(placementKey) {
		parts := splitAsJava(item, ":")
		if len(parts) != 2 && len(parts) != 3 {
			o.refuse(placementKey, `write "column:header", or "column:header:name"`, "%q has the malformed item %s", placementKey, connect.Quote(item))
			break
		}
		p := placement{connect.Trim(parts[0]), strings.ToLower(connect.Trim(parts[1])), connect.Trim(parts[0])}
		if len(parts) == 3 {
			p.alias = connect.Trim(parts[2])
		}
		e.placements, e.wrapsPayload = append(e.placements, p), e.wrapsPayload || p.place == "envelope"
	}
	return e.apply
}

func (e *eventRouter) readRetiredKeys(o *options) {
	if fallback, set := o.retired("table.field.event.payload.id"); !e.key.isSet && (set.made || o.Versions.Before("2.0")) {
		if fallback.Text != e.key.name {
			e.older = set
		}
		e.key = outboxColumn{"table.field.event.payload.id", fallback.Text, set.made}
	}
	if behavior, set := o.retired("debezium.op.invalid.behavior"); behavior.Is("fatal") && !o.has(updateKey) {
		e.failsOnUpdate, e.older = true, set
	}
	if strict, set := o.retired("table.fields.additional.error.on.missing"); strict.False() && !o.has("table.field.additional.missing") {
		e.ignoresMissing, e.older = true, set
	}
}

func (e *eventRouter) apply(r *record.Record, notes *record.Notes) (bool, error) {
	if r.Value.Value == nil {
		return false, nil
	}
	event, presence, err := changeEvent(r, notes)
	if presence == record.Possible {
		return false, cannotTell("whether the value is a change event")
	}
	if event == nil {
		return err == nil, err
	}
	op, err := typedColumnOf(event, "op", "", record.String)
	switch {
	case err != nil:
		return false, err
	case op.Value == nil:
		return false, record.Faultf(record.NullData, "", `field "op" is null`).At("op")
	case isUnknown(op.Value):
		return false, cannotTell("the kind of change")
	case op.Value == "u" && e.failsOnUpdate:
		e.older.holds(r)
		return false, record.Faultf(record.BadData, updateKey, "an outbox row was updated")
	case op.Value == "u", op.Value == "d":
		return false, nil
	}
	e.older.holds(r)
	return true, e.publish(r, event, notes)
}

func (e *eventRouter) publish(r *record.Record, event *record.Struct, notes *record.Notes) error {
	row, err := outboxRowOf(event)
	if err != nil {
		return err
	}
	// Every column is needed, so any of their faults will do.
	payload, noPayload := e.payload.in(row, record.UnknownType)
	id, noID := e.id.in(row, record.UnknownType)
	key, noKey := e.key.in(row, record.UnknownType)
	route, noRoute := e.route.in(row, record.String)
	if err := cmp.Or(noPayload, noID, noKey, noRoute, e.stamp(r, event, row)); err != nil {
		return err
	}
	r.Key, r.Partition = key, record.Number{}
	withHeaders(r, record.Header{Name: "id", Data: id})
	if err := cmp.Or(e.place(r, row, notes), e.reroute(r, route)); err != nil {
		return err
	}
	if r.InSink && r.Partition.Presence == record.Absent {
		fault := record.Faultf(record.BadConfig, "type", "it gives the record no partition, which a sink's record must have")
		fault.Fix, fault.Exception = "move it to the source connector", nullPointerException
		return fault
	}
	return e.setValue(r, row, payload, route)
}

func outboxRowOf(event *record.Struct) (row outboxRow, _ error) {
	after, err := columnOf(event, "after", "")
	if err == nil {
		row.Struct, err = rowIn(after, "after")
	}
	if source, _ := event.Lookup("source"); record.TypeOf(source.Value) == record.StructType && !isUnknown(source.Value) {
		connector, _ := source.Value.(*record.Struct).Lookup("connector")
		row.oracle = connector.Value == "oracle"
	}
	return row, err
}

var ticksPerMillisecond = map[string]int64{debeziumTimestamp: 1, debeziumMicroTimestamp: 1e3, debeziumNanoTimestamp: 1e6}

func (e *eventRouter) stamp(r *record.Record, event *record.Struct, row outboxRow) (err error) {
	var when record.Data
	if e.timestamp.isSet {
		if when, err = e.timestamp.in(row, record.Int64); err != nil {
			return err
		}
	}
	ticks := int64(1)
	if when.Value == nil {
		when, err = typedColumnOf(event, "ts_ms", "", record.Int64)
	} else if ticks = ticksPerMillisecond[when.Schema.Name]; ticks == 0 && when.Schema.Type != record.UnknownType {
		fault := record.Faultf(record.BadData, "", "the type is none of Debezium's timestamps without a zone")
		return inField(r, fault, e.timestamp.key, e.timestamp.name, when)
	}
	if r.Timestamp = numberOf(when); !r.Timestamp.Unknown {
		r.Timestamp.Value /= ticks
	}
	return err
}

func numberOf(data record.Data) record.Number {
	switch value := data.Value.(type) {
	case int64:
		return record.Known(value)
	case int32:
		return record.Known(int64(value))
	case nil:
		return record.Number{}
	}
	if mayBeNull(data) {
		return record.Number{Presence: record.Possible, Unknown: true}
	}
	return record.Number{Presence: record.Present, Unknown: true}
}

// place copies the additional columns to headers and the partition.
func (e *eventRouter) place(r *record.Record, row outboxRow, notes *record.Notes) error {
	for _, p := range e.placements {
		data, err := columnOf(row.Struct, p.column, placementKey)
		switch {
		case err != nil && e.ignoresMissing:
			notes.Skip(record.MissingField, placementKey, p.column)
			continue
		case err != nil, p.place == "envelope":
		case p.place == "header":
			withHeaders(r, record.Header{Name: p.alias, Data: data})
		case p.place == "partition":
			data, err = typedColumnOf(row.Struct, p.column, placementKey, record.Int32)
			r.Partition = numberOf(data)
		default:
			fault := record.Faultf(record.BadConfig, placementKey, "%s is no place for a column", connect.Quote(p.place))
			fault.Fix, err = "use header, envelope or partition", fault
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *eventRouter) reroute(r *record.Record, route record.Data) error {
	switch value := route.Value.(type) {
	case nil:
		return record.Faultf(record.NullData, e.route.key, "field %s is null", connect.Quote(e.route.name)).At(e.route.name)
	case string:
		to, err := e.topic.rewrite(record.Exact(value))
		r.Topic = to.topic
		return err
	}
	// The default pattern takes the whole value, so the text around it is known.
	literals := strings.Split(e.topic.replacement, "${routedByValue}")
	switch {
	case e.topic.pattern.String() != "(?<routedByValue>.*)" || strings.ContainsAny(strings.Join(literals, ""), `$\`) || strings.Join(literals, "") == "":
		routeTo(r, nil)
	case len(literals) == 1:
		routeTo(r, literals[0])
	default:
		for i := range literals {
			literals[i] = regexp.QuoteMeta(literals[i])
		}
		r.Topic = record.Topic{Name: strings.Join(literals, ".*"), Kind: record.PatternTopic}
	}
	return nil
}
