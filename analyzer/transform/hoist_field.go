package transform

import (
	"github.com/connectlint/connectlint/analyzer/record"
)

func newHoistField(o *options) Transform {
	side, name := o.side(), o.text("field")
	var schemas schemaCache[*record.Schema]
	wrap := func(inner *record.Schema) (*record.Schema, error) {
		schema := &record.Schema{Type: record.StructType}
		return schema, addField(schema, record.Field{Name: name, Schema: inner}, "field")
	}
	return func(r *record.Record, _ *record.Notes) (bool, error) {
		data := side.of(r)
		if unknown, isUnknown := data.Value.(*record.Unknown); isUnknown && unknown.MaybeSchemaless {
			*data = unknownFrom(*data, true)
			return true, nil
		}
		if data.Schema == nil {
			data.Value = &record.Map{Entries: []record.Entry{{Key: name, Value: data.Value}}}
			return true, nil
		}
		schema, err := schemas.get(data.Schema, wrap)
		if err != nil {
			return false, err
		}
		hoisted, inner := record.NewStruct(schema), data.Value
		*data = record.Data{Schema: schema, Value: hoisted}
		return true, put(hoisted, 0, inner)
	}
}
