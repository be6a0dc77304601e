package transform

import (
	"github.com/connectlint/connectlint/analyzer/record"
)

type extractField struct {
	side  side
	path  fieldPath
	nulls nullPolicy
}

func newExtractField(o *options) Transform {
	return (&extractField{o.side(), o.fieldPath("field", o.text("field")), o.nullPolicy()}).apply
}

func (e *extractField) apply(r *record.Record, notes *record.Notes) (bool, error) {
	data := e.side.of(r)
	fields, err := e.side.fieldsOrNull(r)
	if err != nil {
		return false, err
	}
	var extracted record.Data
	switch unknown, _ := fields.(*record.Unknown); {
	case unknown != nil && unknown.MaybeSchemaless:
		extracted = record.Anything
	case data.Schema != nil:
		if extracted.Schema, err = e.path.schemaIn(data.Schema, illegalArgumentException); err == nil {
			extracted.Value = e.path.inStruct(fields, extracted.Schema, e.nulls)
		}
	case fields != nil:
		extracted.Value, err = e.path.inMap(fields, notes)
	}
	if err == nil {
		*data = extracted
	}
	return true, err
}
