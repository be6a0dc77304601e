package transform

import (
	"errors"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// rowUnwrap is ExtractNewRecordState.
type rowUnwrap struct {
	deletes         deletePolicy
	fields, headers *metadataList
	routeBy         string
	dropper         fieldDropper
	// nulls applies only while __deleted is added.
	nulls nullPolicy
	// early marks a version before 2.5, which adds __deleted last and rewrites a delete from scratch.
	early bool
	// knowsTruncates is false before 2.2.
	knowsTruncates bool
	layouts        schemaCache[*rowLayout]
}

// rowLayout is the schema last derived for one envelope's rows.
type rowLayout struct{ row, unwrapped *record.Schema }

func newExtractNewRecordState(o *options) Transform {
	u := &rowUnwrap{
		deletes: o.deletePolicy(), fields: o.metadataList("add.fields"), headers: o.metadataList("add.headers"),
		routeBy: o.raw("route.by.field"), dropper: o.fieldDropper(),
		early: o.Versions.Before("2.5"), knowsTruncates: !o.Versions.Before("2.2"),
	}
	u.nulls = nullPolicy(u.deletes.action == rewriteDelete && !o.value("replace.null.with.default").False())
	return u.apply
}

func (u *rowUnwrap) apply(r *record.Record, notes *record.Notes) (bool, error) {
	if r.Value.Value == nil {
		return u.deletes.keepsTombstone(r), u.headers.addAsHeaders(r, nil, notes)
	}
	event, presence, err := changeEvent(r, notes)
	if presence == record.Possible {
		u.blur(r)
	}
	if event == nil {
		return err == nil, err
	}
	if err := u.headers.addAsHeaders(r, event, notes); err != nil {
		return false, err
	}
	after, err := stateOf(event, "after")
	if err != nil {
		return false, err
	}
	if after.Value != nil {
		return u.deletes.keepsEvent(r, false), u.unwrapRow(r, event, after, notes)
	}
	before, err := stateOf(event, "before")
	switch {
	case err != nil:
		return false, err
	case before.Value == nil && !u.knowsTruncates:
		return false, cannotTell("what Debezium before 2.2 makes of a truncate")
	case before.Value == nil:
		return false, nil
	case !u.deletes.keepsEvent(r, true) && !u.early:
		return false, nil
	}
	return u.deletes.action != dropDelete, u.unwrapDelete(r, event, before, after, notes)
}

// blur forgets what would change if the value were an envelope.
func (u *rowUnwrap) blur(r *record.Record) {
	r.Value = unknownFrom(r.Value, false)
	r.MoreHeaders = r.MoreHeaders || len(u.headers.items) > 0
	if u.routeBy != "" {
		routeTo(r, nil)
	}
	if u.dropper.fromKey && r.Key.Value != nil {
		r.Key = unknownFrom(r.Key, false)
	}
}

func (u *rowUnwrap) unwrapRow(r *record.Record, event *record.Struct, after record.Data, notes *record.Notes) error {
	row, err := rowIn(after, "after")
	if err != nil {
		return err
	}
	if r.Value, err = u.extend(event, row, false, notes); err != nil {
		return err
	}
	// The topic is read once __deleted and any defaults are in, but before add.fields is.
	if !u.early && (u.routeBy == deletedField || row.Schema.Index(u.routeBy) >= 0) {
		row = r.Value.Value.(*record.Struct)
	}
	if err := u.route(r, row); err != nil {
		return err
	}
	return u.dropper.drop(r)
}

func (u *rowUnwrap) unwrapDelete(r *record.Record, event *record.Struct, before, after record.Data, notes *record.Notes) error {
	rewrites, topic := u.deletes.action == rewriteDelete, r.Topic
	row, err := rowIn(before, "before")
	if err != nil && (rewrites || u.routeBy != "") {
		return err
	}
	if err := u.route(r, row); err != nil {
		return err
	}
	if r.Value = after; u.deletes.action == tombstoneDelete {
		r.Value = record.Data{}
	}
	if !rewrites {
		return u.dropper.drop(r)
	}
	if u.early {
		r.Topic = topic
	} else {
		r.Value = record.Data{Schema: row.Schema, Value: row}
		if err := u.dropper.drop(r); err != nil {
			return err
		}
		row = r.Value.Value.(*record.Struct)
	}
	r.Value, err = u.extend(event, row, true, notes)
	return err
}

// rowIn requires a relational row, which MongoDB's JSON text is not.
func rowIn(state record.Data, name string) (*record.Struct, error) {
	if row, isStruct := state.Value.(*record.Struct); isStruct {
		return row, nil
	}
	row, err := structIn(state, "field "+connect.Quote(name))
	if fault, threw := errors.AsType[*record.Fault](err); threw {
		fault.Field = name
		if state.Schema.Name == "io.debezium.data.Json" {
			fault.Fix = "use this transform's counterpart in io.debezium.connector.mongodb.transforms"
		}
	}
	return row, err
}

func (u *rowUnwrap) route(r *record.Record, row *record.Struct) error {
	if u.routeBy == "" {
		return nil
	}
	name, err := typedColumnOf(row, u.routeBy, "route.by.field", record.String)
	if text, known := name.Value.(string); err == nil && name.Value != nil && (!known || connect.Trim(text) != "" || u.early) {
		routeTo(r, name.Value)
	}
	return err
}

// extend adds __deleted and add.fields to a row.
func (u *rowUnwrap) extend(event, row *record.Struct, deleted bool, notes *record.Notes) (record.Data, error) {
	layout, _ := u.layouts.get(event.Schema, func(*record.Schema) (*rowLayout, error) { return &rowLayout{}, nil })
	if layout.row != row.Schema {
		schema, err := u.extendSchema(event, row.Schema)
		if err != nil {
			return record.Data{}, err
		}
		*layout = rowLayout{row.Schema, schema}
	}
	extended := record.NewStruct(layout.unwrapped)
	for i := range row.Values {
		extended.Values[i] = u.nulls.read(row, i)
	}
	if u.deletes.action == rewriteDelete {
		var flag any = "false"
		if deleted {
			flag = "true"
		}
		extended.Values[extended.Schema.Index(deletedField)] = flag
	}
	return record.Data{Schema: extended.Schema, Value: extended}, u.fields.addToStruct(extended, event, notes)
}

func (u *rowUnwrap) extendSchema(event *record.Struct, row *record.Schema) (*record.Schema, error) {
	// The key of Debezium's own cache holds the operation.
	if _, err := typedColumnOf(event, "op", "", record.String); err != nil && !u.early {
		return nil, err
	}
	schema := copyBasics(row, record.StructType)
	schema.Fields = slices.Clone(row.Fields)
	steps := []func() error{func() error { return u.fields.addToSchema(schema, event) }}
	if u.deletes.action == rewriteDelete {
		steps = append(steps, func() error {
			return addField(schema, record.Field{Name: deletedField, Schema: record.Optional(record.String)}, deleteModeKey)
		})
	}
	if !u.early {
		slices.Reverse(steps)
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return schema, nil
}
