package flow

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/dryrun"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/sample"
)

// Columns are those that some configs name. Probes that have them show each mask, filter and rename.
type Columns struct {
	// named are in any table, and hidden are those that a source's own settings keep back.
	named  *record.Map
	hidden []endpoint.Column
	// enveloped tells that a config expects change events.
	enveloped bool
}

// ColumnsOf collects the columns that any of the connectors names.
func ColumnsOf(connectors ...*connect.Connector) *Columns {
	columns := &Columns{named: &record.Map{}}
	for _, c := range connectors {
		for name, inner := range Fields(sample.NamedColumns(c)) {
			if row, isMap := inner.(*record.Map); isMap && name == "after" {
				columns.enveloped = true
				columns.named.Entries = append(columns.named.Entries, row.Entries...)
			} else {
				columns.named.Put(name, inner)
			}
		}
		columns.hidden = append(columns.hidden, endpoint.HiddenColumns(c)...)
		columns.enveloped = columns.enveloped || sample.ExpectsChanges(c)
	}
	return columns
}

// Retrace sends a route's probes through it again, with the columns in each row that may have them.
func (c *Columns) Retrace(route *Route) []*Journey {
	journeys := make([]*Journey, len(route.Journeys))
	pipelines := map[*Route]*dryrun.Pipeline{}
	pipelineOf := func(r *Route) *dryrun.Pipeline {
		if pipelines[r] == nil {
			pipelines[r] = dryrun.New(r.Connector, dryrun.Options{Probe: true, KeepSteps: true})
		}
		return pipelines[r]
	}
	emit := func(j *Journey) *Journey {
		probe := j.Probe
		probe.Record.Value = c.fill(probe.Record.Value, j.Route.Connector, endpoint.SourceOf(j.Route.Connector).InputOf(probe))
		return &Journey{Route: j.Route, Probe: probe, Trace: pipelineOf(j.Route).Emit(probe.Record)}
	}
	for i, journey := range route.Journeys {
		if route.Direction != report.Sink {
			journeys[i] = emit(journey)
			continue
		}
		sink := sinkRun{Route: route, pipeline: pipelineOf(route)}
		if journey.Upstream == nil {
			journeys[i] = sink.consume(journey.Probe.Event, c.unwritten(route.Connector, journey.Probe), nil)
		} else if upstream := emit(journey.Upstream); upstream.Outcome == report.Delivered {
			message := upstream.Written
			message.Topic = journey.Probe.Record.Topic
			journeys[i] = sink.consume(journey.Probe.Event, message, upstream)
		} else {
			journeys[i] = journey
		}
	}
	return journeys
}

// unwritten makes up a message in the format that the sink expects.
func (c *Columns) unwritten(sink *connect.Connector, probe endpoint.Probe) record.Message {
	message := record.Message{Topic: probe.Record.Topic, Key: unseenPayload, MoreHeaders: true}
	if probe.Event != endpoint.Row {
		return message
	}
	value := anyRecord.Value
	if c.enveloped {
		envelope := endpoint.NewEnvelope(endpoint.Table{})
		value = envelope.Event(endpoint.Change{Op: "c", After: envelope.UnknownRow()})
	}
	value = c.fill(value, sink, "")
	message.Value = record.Payload{Format: record.InheritedFormat, Data: value}
	if converter, err := convert.New(sink.ValueConverter, nil); err == nil {
		if message.Value, err = converter.WriteProbe(value); err != nil {
			message.Value = unseenPayload
		}
	}
	return message
}

// fill adds the columns to a row, or to both rows of a change event.
func (c *Columns) fill(data record.Data, source *connect.Connector, table string) record.Data {
	if data.Schema == record.AnySchema && len(c.named.Entries) > 0 {
		// The configs name its fields, so it has some.
		data.Value = record.NewStruct(&record.Schema{Type: record.StructType, Rest: record.Rest{Open: true}})
	}
	value, isStruct := data.Value.(*record.Struct)
	if !isStruct {
		return data
	}
	if !IsEnvelope(value) {
		row := c.fillRow(value, source, table)
		return record.Data{Schema: row.Schema, Value: row}
	}
	event := copyOf(value)
	for i, field := range event.Schema.Fields {
		if row, isRow := event.Values[i].(*record.Struct); isRow && (field.Name == "before" || field.Name == "after") {
			row = c.fillRow(row, source, table)
			event.Schema.Fields[i].Schema, event.Values[i] = row.Schema, row
		}
	}
	return record.Data{Schema: event.Schema, Value: event}
}

func (c *Columns) fillRow(row *record.Struct, source *connect.Connector, table string) *record.Struct {
	row = copyOf(row)
	add := func(name string, inner any) {
		index, content := row.Schema.Index(name), endpoint.Emitted(source, table, name)
		switch _, presence := row.Schema.Lookup(name); {
		case presence == record.Absent:
		case content == nil && index < 0:
			row.Schema.Rest = row.Schema.Rest.Without(name)
		case index < 0:
			addColumn(row, name, content, inner)
		case content != nil && content.Column == "":
			row.Values[index] = &record.Unknown{Type: row.Schema.Fields[index].Schema.Type}
		}
	}
	for name, inner := range Fields(c.named) {
		add(name, inner)
	}
	for _, column := range c.hidden {
		if column.Table == "" || table == "" || strings.EqualFold(column.Table, table) {
			add(column.Name, nil)
		}
	}
	return row
}

// addColumn marks the field as one that may exist, so that it can cause no fault.
func addColumn(row *record.Struct, name string, content *record.Unknown, inner any) {
	field, value := record.Field{Name: name, Schema: record.AnySchema, Maybe: true}, any(content)
	if _, holdsOthers := inner.(*record.Map); holdsOthers {
		nested := record.NewStruct(&record.Schema{Type: record.StructType, Optional: true, Rest: record.Rest{Open: true}})
		for innerName, deeper := range Fields(inner) {
			addColumn(nested, innerName, &record.Unknown{Column: innerName}, deeper)
		}
		field.Schema, value = nested.Schema, nested
	}
	row.Schema.Fields, row.Values = append(row.Schema.Fields, field), append(row.Values, value)
}

func copyOf(value *record.Struct) *record.Struct {
	schema := *value.Schema
	schema.Fields = slices.Clone(schema.Fields)
	return &record.Struct{Schema: &schema, Values: slices.Clone(value.Values)}
}

// FormatOf names the format of a converter, or is "" if the files do not show it.
func FormatOf(converter *connect.Component) string {
	if !converter.Class.Filled() {
		return ""
	}
	if built, err := convert.New(converter, nil); err == nil {
		data := record.Data{Schema: record.AnySchema, Value: &record.Unknown{NotNull: true}}
		if payload, err := built.WriteProbe(data); err == nil && payload.Format != record.UnknownFormat {
			return string(payload.Format)
		}
	}
	if converter.Plugin != nil {
		return ""
	}
	return "the format of " + connect.Quote(converter.ShortClass())
}
