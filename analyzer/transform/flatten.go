package transform

import (
	"fmt"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

type flatten struct {
	delimiter string
	// Before goesOnAfterNull, a null entry ended its map.
	passesArrays, goesOnAfterNull change
	plans                         schemaCache[*flatPlan]
}

// flatPlan is a flat schema, and where each nested field goes in it.
type flatPlan struct {
	schema    *record.Schema
	fields    []flatField
	hasArrays bool
}

// flatField has a position in the flat schema, or -1 and perhaps fields of its own.
type flatField struct {
	position int
	nested   []flatField
}

// flatScope is what a struct or a map inherits from those around it.
type flatScope struct {
	prefix                string
	optional, maybe, open bool
	defaults              *record.Struct
}

func newFlatten(o *options) Transform {
	f := &flatten{delimiter: o.text("delimiter"), passesArrays: o.since(kafka, "3.1"), goesOnAfterNull: o.since(kafka, "3.0")}
	return fieldEdit{side: o.side(), passesNull: true, onMap: f.onMap, onStruct: f.onStruct}.apply
}

func (f *flatten) name(scope flatScope, name string) string {
	if scope.prefix == "" {
		return name
	}
	return scope.prefix + f.delimiter + name
}

// mergeRest opens the flat result if a part of the source is open. A name stays gone unless
// something unseen could be flattened to it.
func (f *flatten) mergeRest(flat *record.Rest, scope flatScope, source record.Rest) {
	flat.Open = flat.Open || source.Open
	for _, name := range source.Gone {
		if !scope.open && !strings.Contains(name, f.delimiter) {
			flat.Gone = append(flat.Gone, f.name(scope, name))
		}
	}
}

func unflattenable(name, what string) error {
	fault := record.Faultf(record.BadData, "", "field %s is %s, which cannot be flattened", connect.Quote(name), what)
	return withFix(fault.At(name), "remove that field first with ReplaceField")
}

func (f *flatten) onMap(r *record.Record, source *record.Map, _ *record.Notes) (*record.Map, error) {
	flat := r.Arena.NewMap(2 * len(source.Entries))
	flat.Linked = true
	return flat, f.addEntries(r, flat, flatScope{}, source)
}

func (f *flatten) addEntries(r *record.Record, flat *record.Map, scope flatScope, source *record.Map) error {
	f.mergeRest(&flat.Rest, scope, source.Rest)
	for _, entry := range r.Arena.Ordered(source) {
		name, err := entryName(&entry)
		if err != nil {
			return err
		}
		entry.Key, entry.Maybe = r.Arena.Name(f.name(scope, name)), entry.Maybe || scope.maybe
		inner := flatScope{prefix: entry.Key.(string), maybe: entry.Maybe, open: scope.open || source.Rest.Open}
		if err := f.addEntry(r, flat, inner, entry); err != nil {
			return err
		}
	}
	return nil
}

func (f *flatten) addEntry(r *record.Record, flat *record.Map, scope flatScope, entry record.Entry) error {
	switch value := entry.Value.(type) {
	case nil:
		if !f.goesOnAfterNull.holds(r) {
			return fmt.Errorf("which fields Flatten keeps after a null before Kafka 3.0 is %w", record.ErrUnknown)
		}
	case *record.Map:
		return f.addEntries(r, flat, scope, value)
	case *record.Unknown:
		if value.Type == record.UnknownType || value.Type == record.MapType {
			flat.Rest.Open, entry.Maybe, entry.Value = true, true, blurred(value)
		}
	case []any:
		if !f.passesArrays.holds(r) {
			return unflattenable(scope.prefix, "an array")
		}
	case *record.Struct, record.Decimal, record.Instant:
		return unflattenable(scope.prefix, describe(record.Data{Value: value})+" without a schema")
	}
	putEntry(flat, entry)
	return nil
}

func (f *flatten) onStruct(r *record.Record, source *record.Struct, _ *record.Notes) (*record.Struct, error) {
	plan, err := f.plans.get(source.Schema, func(schema *record.Schema) (plan *flatPlan, err error) {
		plan = &flatPlan{schema: copyBasics(schema, record.StructType)}
		plan.schema.Rest = record.Rest{}
		defaults, _ := schema.Default.(*record.Struct)
		plan.fields, err = f.planFields(plan, flatScope{optional: schema.Optional, defaults: defaults}, schema)
		return plan, err
	})
	if err != nil {
		return nil, err
	}
	if plan.hasArrays {
		f.passesArrays.holds(r)
	}
	flat := r.Arena.NewStruct(plan.schema)
	return flat, fillFlat(flat, plan.fields, source)
}

func (f *flatten) planFields(plan *flatPlan, scope flatScope, source *record.Schema) ([]flatField, error) {
	f.mergeRest(&plan.schema.Rest, scope, source.Rest)
	fields := make([]flatField, len(source.Fields))
	for i, field := range source.Fields {
		inner := flatScope{
			prefix: f.name(scope, field.Name), optional: scope.optional || field.Schema.Optional,
			maybe: scope.maybe || field.Maybe, open: scope.open || source.Rest.Open,
		}
		fallback := field.Schema.Default
		if fallback == nil && scope.defaults != nil {
			fallback = scope.defaults.At(i)
		}
		var err error
		if fields[i].position = -1; field.Schema.Type == record.StructType {
			inner.defaults, _ = fallback.(*record.Struct)
			fields[i].nested, err = f.planFields(plan, inner, field.Schema)
		} else {
			fields[i].position, err = f.planLeaf(plan, inner, *field.Schema, fallback)
		}
		if err != nil {
			return nil, err
		}
	}
	return fields, nil
}

func (f *flatten) planLeaf(plan *flatPlan, scope flatScope, schema record.Schema, fallback any) (int, error) {
	switch {
	case schema.Type == record.UnknownType:
		plan.schema.Rest.Open, scope.maybe = true, true
	case !scope.maybe && (schema.Type == record.MapType || schema.Type == record.ArrayType && !f.passesArrays.made):
		return -1, unflattenable(scope.prefix, withArticle(schema.Type))
	case schema.Type == record.ArrayType:
		plan.hasArrays = true
	}
	if taken, presence := plan.schema.Lookup(scope.prefix); scope.maybe && taken != nil && presence == record.Present {
		return -1, nil
	}
	schema.Optional, schema.Default = scope.optional, fallback
	err := addField(plan.schema, record.Field{Name: scope.prefix, Schema: &schema, Maybe: scope.maybe}, "delimiter")
	return plan.schema.Index(scope.prefix), err
}

// fillFlat leaves the fields of a null struct null, and takes no struct's default.
func fillFlat(flat *record.Struct, fields []flatField, source any) (err error) {
	parent, known := source.(*record.Struct)
	for i := 0; i < len(fields) && source != nil && err == nil; i++ {
		switch field := fields[i]; {
		case field.position >= 0 && known:
			err = put(flat, field.position, parent.At(i))
		case field.position >= 0:
			flat.Values[field.position] = &record.Unknown{Type: flat.Schema.Fields[field.position].Schema.Type}
		case known:
			err = fillFlat(flat, field.nested, parent.Values[i])
		default:
			err = fillFlat(flat, field.nested, source)
		}
	}
	return err
}
