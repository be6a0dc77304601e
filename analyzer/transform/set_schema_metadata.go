package transform

import (
	"cmp"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

type setSchemaMetadata struct {
	side    side
	name    connect.Value
	version *int32
	nulls   nullPolicy
	// passesNull came with 3.2, and with patch releases of 3.0 and 3.1.
	passesNull change
	schemas    schemaCache[*record.Schema]
}

func newSetSchemaMetadata(o *options) Transform {
	s := &setSchemaMetadata{side: o.side(), name: o.value("schema.name"), nulls: o.nullPolicy(), passesNull: o.since(kafka, "3.0")}
	if version, given := o.value("schema.version").Int(); given {
		s.version = new(int32(version))
	}
	if s.name.Setting == nil && s.version == nil {
		o.refuse("type", `set "schema.name" or "schema.version"`, "it has nothing to set")
	}
	return s.apply
}

func (s *setSchemaMetadata) apply(r *record.Record, _ *record.Notes) (_ bool, err error) {
	data := s.side.of(r)
	switch {
	case data.Schema == nil && data.Value == nil && s.passesNull.holds(r):
		return true, nil
	case data.Schema == nil && data.Value == nil:
		return false, record.Faultf(record.NullData, "", "the %s is null", s.side)
	case data.Schema == nil:
		return false, s.side.unlessNull(r, record.Faultf(record.NoSchema, "", "the %s has no schema", s.side))
	case data.Schema.Type != record.StructType && data.Schema.Type != record.UnknownType:
		return false, s.side.noFields(withArticle(data.Schema.Type))
	}
	data.Schema, _ = s.schemas.get(data.Schema, s.label)
	if value, isStruct := data.Value.(*record.Struct); isStruct {
		data.Value, err = s.nulls.rebuild(r.Arena, value, data.Schema, unedited)
	}
	return true, err
}

func (s *setSchemaMetadata) label(source *record.Schema) (*record.Schema, error) {
	schema := *source
	if schema.Version = cmp.Or(s.version, source.Version); s.name.Setting != nil {
		schema.Name = s.name.Text
	}
	return &schema, nil
}
