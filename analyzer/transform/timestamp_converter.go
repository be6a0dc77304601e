package transform

import (
	"errors"
	"math"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/javadate"
	"github.com/connectlint/connectlint/analyzer/record"
)

type timestampConverter struct {
	side          side
	field, target string
	// format is nil when none is set.
	format    *javadate.Pattern
	precision string
	// targetSchemas are the required and the optional one.
	targetSchemas [2]*record.Schema
	nulls         nullPolicy
	schemas       schemaCache[*record.Schema]
}

func newTimestampConverter(o *options) Transform {
	c := &timestampConverter{side: o.side(), field: o.text("field"), target: o.text("target.type"), precision: o.text("unix.precision"), nulls: o.nullPolicy()}
	c.targetSchemas = [2]*record.Schema{timestampSchema(c.target, false), timestampSchema(c.target, true)}
	if o.text("format") != "" {
		var err error
		if c.format, err = javadate.Compile(o.text("format")); err != nil {
			o.refuse("format", dateFormatFix, `"format" is no SimpleDateFormat pattern: %v`, err)
		}
	} else if c.target == "string" {
		o.refuse("target.type", `set "format"`, "a timestamp cannot become a string without a format")
	}
	if c.field == "" {
		return c.onWhole
	}
	edit := fieldEdit{side: c.side, passesNull: true, onMap: c.onMap, onStruct: c.onStruct}
	return func(r *record.Record, notes *record.Notes) (bool, error) {
		if data := c.side.of(r); data.Value == nil && data.Schema != nil {
			return true, c.onNullStruct(r, data)
		}
		return edit.apply(r, notes)
	}
}

const dateFormatFix = `put literal letters in single quotes, as in "yyyy-MM-dd'T'HH:mm"`

func timestampSchema(target string, optional bool) *record.Schema {
	switch target {
	case "string":
		return primitive(record.String, optional)
	case "unix":
		return primitive(record.Int64, optional)
	}
	return logical("org.apache.kafka.connect.data."+target, optional)
}

func (c *timestampConverter) schemaFor(source *record.Schema) *record.Schema {
	if source.Optional {
		return c.targetSchemas[1]
	}
	return c.targetSchemas[0]
}

func (c *timestampConverter) onWhole(r *record.Record, _ *record.Notes) (bool, error) {
	data := c.side.of(r)
	if err := checkTimestampSchema(data.Schema); err != nil {
		return false, err
	}
	value, err := c.convert(*data)
	if err != nil {
		return false, c.side.unlessNull(r, err)
	}
	if data.Value = value; data.Schema != nil {
		data.Schema = c.schemaFor(data.Schema)
	}
	return true, nil
}

func (c *timestampConverter) onMap(r *record.Record, source *record.Map, notes *record.Notes) (*record.Map, error) {
	return editEntries(r, source, []string{c.field}, "field", notes, func(_ string, value any) (any, error) {
		return c.convert(record.Data{Value: value})
	})
}

func (c *timestampConverter) onNullStruct(r *record.Record, data *record.Data) (err error) {
	if _, err = c.side.fieldsOrNull(r); err == nil && data.Schema.Type == record.StructType {
		data.Schema, err = c.structSchema(r, data.Schema)
	}
	return err
}

func (c *timestampConverter) onStruct(r *record.Record, source *record.Struct, notes *record.Notes) (*record.Struct, error) {
	source = listing(source, []string{c.field}, "field", notes)
	schema, err := c.structSchema(r, source.Schema)
	if err != nil {
		return nil, err
	}
	return c.convertStruct(r, r.Arena, source, schema)
}

func (c *timestampConverter) structSchema(r *record.Record, source *record.Schema) (*record.Schema, error) {
	return c.schemas.get(source, func(source *record.Schema) (_ *record.Schema, err error) {
		schema := copyBasics(source, record.StructType)
		schema.Optional, schema.Fields = source.Optional, slices.Clone(source.Fields)
		if index := source.Index(c.field); index >= 0 {
			schema.Fields[index].Schema = c.schemaFor(source.Fields[index].Schema)
		}
		if fallback, has := source.Default.(*record.Struct); has {
			schema.Default, err = c.convertStruct(r, nil, fallback, new(*schema)) // It outlives the record.
		}
		return schema, err
	})
}

func (c *timestampConverter) convertStruct(r *record.Record, arena *record.Arena, source *record.Struct, schema *record.Schema) (*record.Struct, error) {
	return c.nulls.rebuild(arena, source, schema, func(field *record.Field, value any) (any, error) {
		if field.Name != c.field {
			return value, nil
		}
		if err := checkTimestampSchema(field.Schema); err != nil && !field.Maybe {
			return nil, inField(r, err, "field", c.field, record.Data{})
		}
		data := record.Data{Schema: field.Schema, Value: value}
		value, err := c.convert(data)
		return value, inField(r, err, "field", c.field, data)
	})
}

// checkTimestampSchema is timestampTypeFromSchema, which throws even for a null.
func checkTimestampSchema(schema *record.Schema) error {
	if schema == nil || schema.Type == record.UnknownType || schema.Type == record.String || schema.Type == record.Int64 ||
		schema.IsLogical() && schema.Name != record.DecimalName {
		return nil
	}
	return thrownAs(connectException, noTimestamp(withArticle(schema.Type), schema.Type))
}

func noTimestamp(what string, kind record.Type) *record.Fault {
	fault := record.Faultf(record.BadData, "field", "%s is no timestamp; only a string, an int64, a Date, a Time or a Timestamp is", what)
	if kind == record.StructType || kind == record.MapType {
		return withFix(fault, `set "field" to the field that holds the timestamp`)
	}
	return fault
}

func (c *timestampConverter) convert(data record.Data) (any, error) {
	if unknown, isUnknown := data.Value.(*record.Unknown); isUnknown {
		return c.convertUnknown(data, unknown)
	}
	if data.Value == nil {
		return nil, nil
	}
	instant, err := c.toInstant(data)
	if err != nil {
		return nil, err
	}
	switch c.target {
	case "string":
		return c.format.Format(instant)
	case "unix":
		return rescale(int64(instant), nanosPerMilli, nanosPer(c.precision)), nil
	case "Date":
		return instant - instant.TimeOfDay(), nil
	case "Time":
		return instant.TimeOfDay(), nil
	}
	return instant, nil
}

func (c *timestampConverter) convertUnknown(data record.Data, unknown *record.Unknown) (_ any, err error) {
	if class := specimen(data); class != nil && (unknown.Type != record.String || c.format == nil) {
		_, err = c.toInstant(record.Data{Schema: data.Schema, Value: class})
	}
	if target := c.targetSchemas[0]; data.Schema != nil || !target.IsLogical() {
		return retyped(unknown, target.Type), err
	}
	return retyped(unknown, record.UnknownType), err
}

func (c *timestampConverter) toInstant(data record.Data) (record.Instant, error) {
	if instant, isInstant := data.Value.(record.Instant); isInstant {
		return instant, nil
	}
	if data.Schema != nil && data.Schema.IsLogical() && data.Schema.Name != record.DecimalName {
		return 0, record.Mismatch(data.Schema, data.Value)
	}
	switch value := data.Value.(type) {
	case int64:
		return record.Instant(rescale(value, nanosPer(c.precision), nanosPerMilli)), nil
	case string:
		return c.parse(value)
	}
	return 0, noTimestamp(describe(record.Data{Value: data.Value}), record.TypeOf(data.Value))
}

func (c *timestampConverter) parse(text string) (record.Instant, error) {
	if c.format == nil {
		return 0, thrownAs(nullPointerException, withFix(record.Faultf(record.BadData, "format", "a string cannot be read without a format"), `set "format"`))
	}
	instant, err := c.format.Parse(text)
	if errors.Is(err, javadate.ErrMismatch) {
		return 0, &record.Fault{Key: "format", Message: `the text does not match "format"`, Detail: connect.Quote(text)}
	}
	return instant, err
}

const nanosPerMilli = 1e6

func nanosPer(precision string) int64 {
	switch precision {
	case "seconds":
		return 1e9
	case "microseconds":
		return 1e3
	case "nanoseconds":
		return 1
	}
	return nanosPerMilli
}

// rescale is TimeUnit.convert, which truncates and saturates.
func rescale(amount, from, to int64) int64 {
	switch {
	case from <= to:
		return amount / (to / from)
	case amount > math.MaxInt64/(from/to):
		return math.MaxInt64
	case amount < math.MinInt64/(from/to):
		return math.MinInt64
	}
	return amount * (from / to)
}
