package transform

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// changedState is ExtractChangedRecordState.
type changedState struct {
	// Each schema has its header's name, and is nil for a header that is not wanted.
	changed, unchanged *record.Schema
	// everyEvent also stopped defaults from hiding a change.
	everyEvent    change
	comparesBytes change
}

func newExtractChangedRecordState(o *options) Transform {
	schemaOf := func(name string) *record.Schema {
		if connect.Trim(name) == "" {
			return nil
		}
		return &record.Schema{Type: record.ArrayType, Optional: true, Name: name, Value: record.Optional(record.String)}
	}
	return (&changedState{
		changed: schemaOf(o.raw("header.changed.name")), unchanged: schemaOf(o.raw("header.unchanged.name")),
		everyEvent: o.since(debezium, "3.1"), comparesBytes: o.since(debezium, "3.7"),
	}).apply
}

func (c *changedState) apply(r *record.Record, notes *record.Notes) (bool, error) {
	if r.Value.Value == nil {
		return true, nil
	}
	event, presence, err := changeEvent(r, notes)
	r.MoreHeaders = r.MoreHeaders || presence == record.Possible
	if event == nil {
		return err == nil, err
	}
	after, err := stateOf(event, "after")
	if err != nil {
		return false, err
	}
	before, err := stateOf(event, "before")
	if err != nil {
		return false, err
	}
	var changed, unchanged any = []any{}, []any{}
	if before.Value != nil && after.Value != nil {
		if changed, unchanged, err = c.compare(r, before, after); err != nil {
			return false, err
		}
	} else if !c.everyEvent.holds(r) {
		return true, nil
	}
	for _, header := range []record.Data{{Schema: c.changed, Value: changed}, {Schema: c.unchanged, Value: unchanged}} {
		if header.Schema != nil {
			withHeaders(r, record.Header{Name: header.Schema.Name, Data: header})
		}
	}
	return true, nil
}

func (c *changedState) compare(r *record.Record, before, after record.Data) (changed, unchanged any, _ error) {
	old, err := structIn(before, `field "before"`)
	if err != nil {
		return nil, nil, err
	}
	row, err := structIn(after, `field "after"`)
	if err != nil {
		return nil, nil, err
	}
	differing, same, known := []any{}, []any{}, !row.Schema.Rest.Open
	for i, field := range row.Schema.Fields {
		was, presence := old.Lookup(field.Name)
		if presence == record.Absent && !field.Maybe {
			return nil, nil, record.Faultf(record.MissingField, "", `"before" has no field %s`, connect.Quote(field.Name)).At("before." + field.Name)
		}
		switch {
		case field.Maybe || record.HasUnknown(was.Value) || record.HasUnknown(row.Values[i]):
			known = false
		case c.same(r, was.Value, row.Values[i], field.Schema.Default):
			same = append(same, field.Name)
		default:
			differing = append(differing, field.Name)
		}
	}
	if !known {
		names := &record.Unknown{Type: record.ArrayType, NotNull: true}
		return names, names, nil
	}
	return differing, same, nil
}

func (c *changedState) same(r *record.Record, was, is, byDefault any) bool {
	if was == nil && is != nil && record.Equal(is, byDefault) || is == nil && was != nil && record.Equal(was, byDefault) {
		return !c.everyEvent.holds(r)
	}
	_, isBytes := is.([]byte)
	return record.Equal(was, is) && (!isBytes || c.comparesBytes.holds(r))
}
