package transform

import (
	"math/big"
	"slices"

	"github.com/connectlint/connectlint/analyzer/record"
)

type maskField struct {
	names       []string
	replacement string
	nulls       nullPolicy
}

func newMaskField(o *options) Transform {
	names := o.list("fields")
	// Missing fields are added in the order of a new HashSet<>(names).
	m := &maskField{inHashOrder(names, record.BucketsFor(max(len(names)*4/3+1, 16))), o.text("replacement"), o.nullPolicy()}
	return fieldEdit{side: o.side(), onMap: m.onMap, onStruct: m.onStruct}.apply
}

func (m *maskField) onMap(r *record.Record, source *record.Map, notes *record.Notes) (*record.Map, error) {
	return editEntries(r, source, m.names, "fields", notes, func(_ string, value any) (any, error) {
		return m.mask(record.Data{Value: value})
	})
}

func (m *maskField) onStruct(r *record.Record, source *record.Struct, notes *record.Notes) (*record.Struct, error) {
	source = listing(source, m.names, "fields", notes)
	return m.nulls.rebuild(r.Arena, source, source.Schema, func(field *record.Field, value any) (any, error) {
		if !slices.Contains(m.names, field.Name) {
			return value, nil
		}
		data := record.Data{Schema: field.Schema, Value: value}
		value, err := m.mask(data)
		return value, inField(r, err, "fields", field.Name, data)
	})
}

// mask depends only on the value's class, so the mask of an unknown one may be known.
func (m *maskField) mask(data record.Data) (masked any, err error) {
	if class := specimen(data); class != nil && m.replacement == "" {
		masked, err = blankOf(class)
	} else if class != nil {
		masked, err = m.replacementFor(class)
	}
	if unknown, isUnknown := data.Value.(*record.Unknown); isUnknown && (masked == nil || !unknown.NotNull) {
		masked = &record.Unknown{Type: unknown.Type, NotNull: unknown.NotNull}
	}
	return masked, err
}

func blankOf(value any) (any, error) {
	switch value.(type) {
	case string:
		return "", nil
	case bool:
		return false, nil
	case record.Decimal:
		return record.Decimal{Unscaled: new(big.Int)}, nil
	case record.Instant:
		return record.Instant(0), nil
	case []any:
		return []any{}, nil
	case *record.Map:
		return &record.Map{}, nil
	case []byte, *record.Struct:
		return nil, withFix(record.Faultf(record.BadData, "", "%s cannot be masked", describe(record.Data{Value: value})), "remove the field with ReplaceField")
	}
	return convertNumber(int8(0), record.TypeOf(value)), nil
}

func (m *maskField) replacementFor(value any) (any, error) {
	kind := record.TypeOf(value)
	if kind == record.String {
		return m.replacement, nil
	}
	_, isDecimal := value.(record.Decimal)
	if !isDecimal && (kind < record.Int8 || kind > record.Float64) {
		fault := record.Faultf(record.BadData, "", "%s cannot take a replacement", describe(record.Data{Value: value}))
		return nil, withFix(fault, `mask it in another MaskField, without "replacement"`)
	}
	number, valid := record.ParseDecimal(m.replacement)
	switch {
	case !valid:
		return nil, withFix(record.Faultf(record.BadData, "", "a number cannot take a replacement that is no number"), `use digits, or mask it without "replacement"`)
	case isDecimal:
		return number, nil
	case kind == record.Float32:
		return float32(number.Float(64)), nil
	}
	return convertNumber(number, kind), nil
}
