package transform

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

type headerFrom struct {
	side            side
	fields, headers []string
	moves           bool
	nulls           nullPolicy
	schemas         schemaCache[*record.Schema]
}

func newHeaderFrom(o *options) Transform {
	h := &headerFrom{side: o.side(), fields: o.list("fields"), headers: o.list("headers"), moves: o.text("operation") == "move", nulls: o.nullPolicy()}
	if len(h.fields) != len(h.headers) {
		o.refuse("headers", "name one header for each field", `"fields" has %d items and "headers" has %d`, len(h.fields), len(h.headers))
	}
	return fieldEdit{side: h.side, onMap: h.onMap, onStruct: h.onStruct, onUnknown: h.onUnknown}.apply
}

// addHeaders adds what read makes of each field.
func (h *headerFrom) addHeaders(r *record.Record, read func(field string) (record.Data, error)) error {
	headers := slices.Grow(slices.Clip(r.Headers), len(h.fields))
	for i, field := range h.fields {
		data, err := read(field)
		if err != nil {
			return err
		}
		headers = append(headers, record.Header{Name: h.headers[i], Data: data})
	}
	r.Headers = headers
	return nil
}

func (h *headerFrom) onUnknown(r *record.Record) {
	_ = h.addHeaders(r, func(string) (record.Data, error) { return unknownFrom(*h.side.of(r), false), nil })
}

func (h *headerFrom) onMap(r *record.Record, source *record.Map, notes *record.Notes) (*record.Map, error) {
	kept := r.Arena.Copy(source, 0)
	if h.moves {
		kept.Rest = kept.Rest.Without(h.fields...)
		kept.Entries = slices.DeleteFunc(kept.Entries, func(entry record.Entry) bool {
			name, isString := entry.Key.(string)
			return isString && slices.Contains(h.fields, name)
		})
	}
	return kept, h.addHeaders(r, func(field string) (record.Data, error) {
		data := record.Data{Value: entryOf(source, field, "fields", notes)}
		if nested, isStruct := data.Value.(*record.Struct); isStruct {
			data.Schema = nested.Schema
		}
		return data, nil
	})
}

func (h *headerFrom) onStruct(r *record.Record, source *record.Struct, _ *record.Notes) (*record.Struct, error) {
	err := h.addHeaders(r, func(field string) (record.Data, error) {
		data, presence := source.Lookup(field)
		if presence == record.Absent {
			return data, thrownAs(nullPointerException, record.Faultf(record.MissingField, "fields", "there is no field %s", connect.Quote(field)).At(field))
		}
		if data.Value == nil && h.nulls {
			data.Value = data.Schema.Default
		}
		if data.Value == nil {
			return data, inField(r, record.Validate(data.Schema, nil), "fields", field, data)
		}
		return data, nil
	})
	if err != nil || !h.moves {
		return source, err
	}
	schema, _ := h.schemas.get(source.Schema, h.schemaAfterMove)
	kept := record.NewStruct(schema)
	for i, field := range schema.Fields {
		if err := put(kept, i, h.nulls.read(source, source.Schema.Index(field.Name))); err != nil {
			return nil, err
		}
	}
	return kept, nil
}

func (h *headerFrom) schemaAfterMove(source *record.Schema) (*record.Schema, error) {
	schema := copyBasics(source, record.StructType)
	schema.Rest = schema.Rest.Without(h.fields...)
	schema.Fields = slices.DeleteFunc(slices.Clone(source.Fields), func(field record.Field) bool { return slices.Contains(h.fields, field.Name) })
	return schema, nil
}
