package transform

import (
	"github.com/connectlint/connectlint/analyzer/record"
)

type valueToKey struct {
	paths   []fieldPath
	nulls   nullPolicy
	schemas schemaCache[*record.Schema]
}

func newValueToKey(o *options) Transform {
	v := &valueToKey{nulls: o.nullPolicy()}
	for _, text := range o.list("fields") {
		v.paths = append(v.paths, o.fieldPath("fields", text))
	}
	return func(r *record.Record, notes *record.Notes) (bool, error) {
		fields, err := valueSide.fields(r)
		switch fields := fields.(type) {
		case *record.Map:
			r.Key, err = v.fromMap(r.Arena, fields, notes)
		case *record.Struct:
			r.Key, err = v.fromStruct(r.Arena, fields)
		case *record.Unknown:
			r.Key = unknownFrom(r.Value, true)
		}
		return true, err
	}
}

func (v *valueToKey) fromMap(arena *record.Arena, source *record.Map, notes *record.Notes) (record.Data, error) {
	key := arena.NewMap(len(v.paths))
	key.Buckets = record.BucketsFor(len(v.paths))
	for _, path := range v.paths {
		value, err := path.inMap(source, notes)
		if err != nil {
			return record.Data{}, err
		}
		key.Put(path.text, value)
	}
	return record.Data{Value: key}, nil
}

func (v *valueToKey) fromStruct(arena *record.Arena, source *record.Struct) (record.Data, error) {
	schema, err := v.schemas.get(source.Schema, v.keySchema)
	if err != nil {
		return record.Data{}, err
	}
	key := arena.NewStruct(schema)
	for i, path := range v.paths {
		if err := put(key, i, path.inStruct(source, schema.Fields[i].Schema, v.nulls)); err != nil {
			return record.Data{}, err
		}
	}
	return record.Data{Schema: schema, Value: key}, nil
}

func (v *valueToKey) keySchema(source *record.Schema) (*record.Schema, error) {
	schema := &record.Schema{Type: record.StructType}
	for _, path := range v.paths {
		field, err := path.schemaIn(source, "")
		if err == nil {
			err = addField(schema, record.Field{Name: path.text, Schema: field}, "fields")
		}
		if err != nil {
			return nil, err
		}
	}
	return schema, nil
}
