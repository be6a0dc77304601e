package transform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/record"
)

// documentUnwrap is MongoDB's ExtractNewDocumentState.
type documentUnwrap struct {
	deletes         deletePolicy
	fields, headers *metadataList
	mapping         documentMapping
	rewritesWithID  bool
	// flatten is nil unless flatten.struct is set.
	flatten   Transform
	delimiter string
}

func newExtractNewDocumentState(o *options) Transform {
	u := &documentUnwrap{
		deletes: o.deletePolicy(), fields: o.metadataList("add.fields"), headers: o.metadataList("add.headers"),
		rewritesWithID: o.flag(deleteModeKey + ".rewrite-with-id"), delimiter: o.raw("flatten.struct.delimiter"),
		mapping: documentMapping{
			names: o.nameAdjustment("field.name.adjustment.mode"), arraysAsStructs: o.value("array.encoding").Is("document"),
			current: !o.Versions.Before("3.6"),
		},
	}
	if sanitize, _ := o.retired("sanitize.field.names"); sanitize.True() || o.Versions.Before("2.5") {
		o.giveUp("what Debezium before 2.5 makes of a document")
	}
	if o.flag("flatten.struct") && o.err == nil {
		u.flatten, o.err = delegate("Flatten", "delimiter", u.delimiter)
	}
	return u.apply
}

func (u *documentUnwrap) apply(r *record.Record, notes *record.Notes) (bool, error) {
	switch namedWith(r.Key.Schema, ".Key") {
	case record.Possible:
		return false, cannotTell("whether the record is a change event")
	case record.Absent:
		if r.Value.Value != nil && !mayBeNull(r.Value) {
			notes.Skip(record.NotEnvelope, "", "")
		}
		return true, nil
	}
	id, err := documentID(r.Key)
	if err != nil {
		return false, err
	}
	if r.Value.Value == nil {
		if !u.deletes.keepsTombstone(r) {
			return false, nil
		}
		return true, cmp.Or(u.headers.addAsHeaders(r, nil, notes), u.emit(r, nil, id, &record.Map{}))
	}
	event, presence, err := changeEvent(r, notes)
	if presence == record.Possible {
		return false, cannotTell("whether the record is a change event")
	}
	if err = cmp.Or(err, u.addHeaders(r, notes)); event == nil || err != nil {
		return err == nil, err
	}
	document, err := u.documentOf(r, event, id)
	if document == nil || err != nil {
		return false, err
	}
	return true, u.emit(r, event, id, document)
}

// addHeaders comes before Debezium checks that the value is an envelope.
func (u *documentUnwrap) addHeaders(r *record.Record, notes *record.Notes) error {
	if len(u.headers.items) == 0 {
		return nil
	}
	value, err := structIn(r.Value, "the value")
	if err != nil {
		return err
	}
	return u.headers.addAsHeaders(r, value, notes)
}

func documentID(key record.Data) (any, error) {
	fields, err := structIn(key, "the key")
	if err != nil {
		return nil, err
	}
	id, err := columnOf(fields, "id", "")
	switch {
	case err != nil:
		return nil, err
	case id.Value == nil:
		return nil, record.Faultf(record.NullData, "", `the key's field "id" is null`).At("id")
	case isUnknown(id.Value):
		return &record.Unknown{NotNull: true, Column: "_id"}, nil
	}
	return parseBSON(record.Text(id.Value))
}

// documentOf returns nil for an event that is dropped.
func (u *documentUnwrap) documentOf(r *record.Record, event *record.Struct, id any) (*record.Map, error) {
	state, err := stateOf(event, "after")
	update, noUpdate := columnOf(event, "updateDescription", "")
	if state.Value == nil && noUpdate == nil {
		update, noUpdate = stateOf(event, "updateDescription")
	}
	isDelete, rewrites := state.Value == nil && update.Value == nil, u.deletes.action == rewriteDelete
	if err = cmp.Or(err, noUpdate); err != nil || !u.deletes.keepsEvent(r, isDelete) {
		return nil, err
	}
	if isDelete && rewrites {
		if state, err = columnOf(event, "before", ""); err != nil {
			return nil, err
		}
	}
	document, err := parseDocument(state.Value)
	if state.Value == nil && !isDelete {
		document, err = u.partialDocument(update, id)
	}
	if err == nil && rewrites {
		document.Put(deletedField, isDelete)
		if u.rewritesWithID && document.Index("_id") < 0 {
			document.Put("_id", id)
		}
	}
	return document, err
}

// partialDocument holds only what an update set.
func (u *documentUnwrap) partialDocument(update record.Data, id any) (*record.Map, error) {
	description, err := structIn(update, `field "updateDescription"`)
	if err != nil {
		return nil, err
	}
	updated, noUpdated := typedColumnOf(description, "updatedFields", "", record.String)
	removed, noRemoved := typedColumnOf(description, "removedFields", "", record.ArrayType)
	document, err := parseDocument(updated.Value)
	if err = cmp.Or(noUpdated, noRemoved, err); err != nil {
		return nil, err
	}
	names, _ := removed.Value.([]any)
	document.Entries = slices.DeleteFunc(document.Entries, func(entry record.Entry) bool { return slices.Contains(names, entry.Key) })
	if document.Index("_id") < 0 {
		document.Put("_id", id)
	}
	if u.flatten == nil {
		return document, nil
	}
	flat := &record.Map{Rest: document.Rest}
	for _, entry := range document.Entries {
		flat.Put(strings.ReplaceAll(entry.Key.(string), ".", u.delimiter), entry.Value)
	}
	return flat, nil
}

func (u *documentUnwrap) emit(r *record.Record, event *record.Struct, id any, document *record.Map) error {
	// The key's schema has no name, which Java prints as null in the names of nested ones.
	key := &record.Map{Entries: []record.Entry{{Key: "id", Value: id}}}
	schema, err := u.mapping.structSchema("null", key)
	if err != nil {
		return err
	}
	schema.Name, schema.Optional = "", false
	fields, err := u.mapping.structValue(schema, key)
	r.Key, r.Value = record.Data{Schema: schema, Value: fields}, record.Data{}
	if err != nil || len(document.Entries) == 0 && !document.Rest.Open {
		return err
	}
	if r.Value, err = u.valueOf(event, document); err == nil && u.flatten != nil {
		_, err = u.flatten(r, nil)
	}
	return err
}

func (u *documentUnwrap) valueOf(event *record.Struct, document *record.Map) (record.Data, error) {
	name := strings.Split(strings.TrimSuffix(event.Schema.Name, envelopeSuffix), ".")
	for i := 0; i < len(name) && u.mapping.current; i++ {
		name[i] = u.mapping.names.schemaName(name[i])
	}
	schema, err := u.mapping.structSchema(strings.Join(name, "."), document)
	if err != nil {
		return record.Data{}, err
	}
	schema.Optional = false
	if err := u.fields.addToSchema(schema, event); err != nil {
		return record.Data{}, err
	}
	value, err := u.mapping.structValue(schema, document)
	if err != nil {
		return record.Data{}, err
	}
	// What the relational unwrap skips, this one throws on.
	var missing record.Notes
	if err = u.fields.addToStruct(value, event, &missing); err == nil && len(missing.Skipped) > 0 {
		err = absentMetadata(u.fields.key, missing.Skipped[0].Field)
	}
	return record.Data{Schema: schema, Value: value}, err
}
