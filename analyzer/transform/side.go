package transform

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// side is a record's key or its value, and reads well in a sentence.
type side string

const (
	keySide   side = "key"
	valueSide side = "value"
)

func (s side) of(r *record.Record) *record.Data {
	if s == keySide {
		return &r.Key
	}
	return &r.Value
}

// fields is Requirements.requireStruct or requireMap, whichever the schema calls for. It returns a
// *record.Struct, a *record.Map, or a *record.Unknown that may be either.
func (s side) fields(r *record.Record) (any, error) {
	data := *s.of(r)
	switch value := data.Value.(type) {
	case nil:
		return nil, record.Faultf(record.NullData, "", "the %s is null", s)
	case *record.Struct:
		if data.Schema != nil {
			return value, nil
		}
	case *record.Map:
		if data.Schema == nil {
			return value, nil
		}
	case *record.Unknown:
		if value.Type == record.UnknownType || value.Type == record.StructType || value.Type == record.MapType && (data.Schema == nil || value.MaybeSchemaless) {
			return opened(data, value), nil
		}
	}
	return nil, s.noFields(describe(data))
}

// opened returns what an unknown value must be if it has fields. One column's parts are not
// columns, so it stays shut.
func opened(data record.Data, unknown *record.Unknown) any {
	switch {
	case unknown.MaybeSchemaless || unknown.Column != "":
		return unknown
	case data.Schema == nil:
		return &record.Map{Rest: record.Rest{Open: true}}
	case data.Schema.Type != record.StructType:
		return record.NewStruct(&record.Schema{Type: record.StructType, Rest: record.Rest{Open: true}})
	}
	value := record.NewStruct(data.Schema)
	for i, field := range data.Schema.Fields {
		value.Values[i] = &record.Unknown{Type: field.Schema.Type, NotNull: !field.Schema.Optional && !field.Maybe}
	}
	return value
}

// describe names a value's kind, and never its content.
func describe(data record.Data) string {
	switch specimen(data).(type) {
	case record.Decimal:
		return "a decimal"
	case record.Instant:
		return "a date or a time"
	}
	switch kind := record.TypeOf(data.Value); {
	case kind == record.MapType && data.Schema != nil:
		return "a map with a schema"
	case kind == record.Bytes:
		return "bytes"
	default:
		return withArticle(kind)
	}
}

func withArticle(kind record.Type) string {
	if kind <= record.Int64 || kind == record.ArrayType {
		return "an " + kind.String()
	}
	return "a " + kind.String()
}

// mayBeNull tells whether a value is unknown, and null for all we know.
func mayBeNull(data record.Data) bool {
	unknown, isUnknown := data.Value.(*record.Unknown)
	return isUnknown && !unknown.NotNull
}

// unlessNull passes on an error that a null would have escaped, with the assumption that it then rests on.
func (s side) unlessNull(r *record.Record, err error) error {
	if err != nil && mayBeNull(*s.of(r)) {
		r.Assume(fmt.Sprintf("the %s is not null", s))
	}
	return err
}

// inField names the key and the field in a fault that a field's value caused, unless that was null.
func inField(r *record.Record, err error, key, field string, data record.Data) error {
	fault, threw := errors.AsType[*record.Fault](err)
	if !threw {
		return err
	}
	if mayBeNull(data) {
		r.Assume(connect.Quote(field) + " is not null")
	}
	fault.Key, fault.Field, fault.Message = key, field, "in field "+connect.Quote(field)+", "+fault.Message
	return fault
}

// fieldEdit is the frame of a transform that rebuilds a struct or a schemaless map.
type fieldEdit struct {
	side side
	// passesNull tells that a null goes through unchanged. Otherwise it throws.
	passesNull bool
	onMap      func(*record.Record, *record.Map, *record.Notes) (*record.Map, error)
	onStruct   func(*record.Record, *record.Struct, *record.Notes) (*record.Struct, error)
	// onUnknown may be nil. It does what is left to do when the fields cannot be told.
	onUnknown func(*record.Record)
}

func (e fieldEdit) apply(r *record.Record, notes *record.Notes) (bool, error) {
	data := e.side.of(r)
	if e.passesNull && data.Value == nil {
		return true, nil
	}
	fields, err := e.side.fields(r)
	if e.passesNull && mayBeNull(*data) {
		fields, err = data.Value, e.side.unlessNull(r, err)
	}
	if err != nil {
		return false, err
	}
	switch fields := fields.(type) {
	case *record.Map:
		edited, err := e.onMap(r, fields, notes)
		if err != nil {
			return false, err
		}
		data.Value = edited
	case *record.Struct:
		edited, err := e.onStruct(r, fields, notes)
		if err != nil {
			return false, err
		}
		*data = record.Data{Schema: edited.Schema, Value: edited}
	case *record.Unknown:
		if e.onUnknown != nil {
			e.onUnknown(r)
		}
		*data = unknownFrom(*data, !e.passesNull || !mayBeNull(*data))
	}
	return true, nil
}

// unknownFrom returns a value of any type, which has a schema if its unknown source has.
func unknownFrom(source record.Data, notNull bool) record.Data {
	unknown, _ := source.Value.(*record.Unknown)
	derived := record.Data{Value: &record.Unknown{NotNull: notNull, MaybeSchemaless: unknown != nil && unknown.MaybeSchemaless}}
	if source.Schema != nil {
		derived.Schema = record.AnySchema
	}
	return derived
}

// specimen returns a value of the same Java class as an unknown one, or nil if its class is unknown
// too. Any other value is its own specimen.
func specimen(data record.Data) any {
	unknown, isUnknown := data.Value.(*record.Unknown)
	switch {
	case !isUnknown:
		return data.Value
	case data.Schema != nil && data.Schema.Name == record.DecimalName:
		return record.Decimal{Unscaled: new(big.Int)}
	case data.Schema != nil && data.Schema.IsLogical():
		return record.Instant(0)
	}
	return [...]any{
		record.Int8: int8(0), record.Int16: int16(0), record.Int32: int32(0), record.Int64: int64(0),
		record.Float32: float32(0), record.Float64: 0.0, record.Boolean: false, record.String: "0", record.Bytes: []byte{},
		record.ArrayType: []any{}, record.MapType: &record.Map{}, record.StructType: record.NewStruct(&record.Schema{Type: record.StructType}),
	}[unknown.Type]
}

// retyped returns an unknown that carries the same content in another type.
func retyped(unknown *record.Unknown, kind record.Type) *record.Unknown {
	changed := *unknown
	changed.Type = kind
	return &changed
}

// fieldsOrNull is requireStructOrNull or requireMapOrNull. What may be null stays unknown.
func (s side) fieldsOrNull(r *record.Record) (any, error) {
	data := *s.of(r)
	if data.Value == nil && (data.Schema == nil || data.Schema.Type == record.StructType || data.Schema.Type == record.UnknownType) {
		return nil, nil
	}
	if data.Value == nil {
		return nil, s.noFields(withArticle(data.Schema.Type))
	}
	fields, err := s.fields(r)
	if mayBeNull(data) && data.Schema == nil {
		return data.Value, s.unlessNull(r, err)
	}
	if mayBeNull(data) {
		return data.Value, err // The schema's fields are looked up even for a null.
	}
	return fields, err
}

func (s side) noFields(what string) error {
	return record.Faultf(record.NoFields, "", "the %s is %s, so it has no fields", s, what)
}
