package transform

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

type cast struct {
	side  side
	nulls nullPolicy
	// whole is the type for the whole key or value, or UnknownType if names lists fields.
	whole                    record.Type
	names                    []string
	types                    map[string]record.Type
	passesNull, encodesBytes change
	schemas                  schemaCache[*record.Schema]
}

func newCast(o *options) Transform {
	c := &cast{side: o.side(), nulls: o.nullPolicy(), passesNull: o.since(kafka, "3.0"), encodesBytes: o.since(kafka, "3.0")}
	c.readSpec(o)
	edit := fieldEdit{side: c.side, passesNull: c.passesNull.made, onMap: c.onMap, onStruct: c.onStruct}
	return func(r *record.Record, notes *record.Notes) (bool, error) {
		data := c.side.of(r)
		switch {
		case data.Value == nil && (c.whole != record.UnknownType && data.Schema == nil || c.passesNull.holds(r)):
			return true, nil
		case c.whole != record.UnknownType:
			return true, c.onWhole(r, data)
		}
		return edit.apply(r, notes)
	}
}

func (c *cast) readSpec(o *options) {
	const fix = `write "field:type,..." or one type, from int8, int16, int32, int64, float32, float64, boolean and string`
	items := o.list("spec")
	if len(items) == 0 {
		o.refuse("spec", fix, `"spec" is empty`)
	}
	c.types = map[string]record.Type{}
	for _, item := range items {
		parts := splitAsJava(item, ":")
		switch {
		case len(parts) == 0 || len(parts) > 2 || castTarget(parts[len(parts)-1]) == record.UnknownType:
			o.refuse("spec", fix, "%s is no cast", connect.Quote(item))
		case len(parts) == 1 && len(items) > 1:
			o.refuse("spec", fix, "a cast of the whole %s cannot go with others", c.side)
		case len(parts) == 1:
			c.whole = castTarget(parts[0])
		default:
			name := connect.Trim(parts[0])
			if !slices.Contains(c.names, name) {
				c.names = append(c.names, name)
			}
			c.types[name] = castTarget(parts[1])
		}
	}
	c.names = inHashOrder(c.names, 0)
}

func castTarget(name string) record.Type {
	for kind := record.Int8; kind <= record.String; kind++ {
		if strings.EqualFold(connect.Trim(name), kind.String()) {
			return kind
		}
	}
	return record.UnknownType
}

func (c *cast) onMap(r *record.Record, source *record.Map, notes *record.Notes) (*record.Map, error) {
	return editEntries(r, source, c.names, "spec", notes, func(name string, value any) (any, error) {
		return c.convert(r, record.Data{Value: value}, c.types[name])
	})
}

func (c *cast) onStruct(r *record.Record, source *record.Struct, notes *record.Notes) (*record.Struct, error) {
	source = listing(source, c.names, "spec", notes)
	schema, err := c.schemas.get(source.Schema, func(schema *record.Schema) (*record.Schema, error) { return c.structSchema(r, schema) })
	if err != nil {
		return nil, err
	}
	return c.nulls.rebuild(r.Arena, source, schema, func(field *record.Field, value any) (any, error) {
		if !slices.Contains(c.names, field.Name) {
			return value, nil
		}
		data := record.Data{Schema: field.Schema, Value: value}
		value, err := c.convert(r, data, c.types[field.Name])
		return value, inField(r, err, "spec", field.Name, data)
	})
}

func (c *cast) structSchema(r *record.Record, source *record.Schema) (*record.Schema, error) {
	if source.Default != nil {
		return nil, record.Faultf(record.BadData, "spec", "the struct's schema has a default, which cannot be cast")
	}
	schema := copyBasics(source, record.StructType)
	schema.Optional, schema.Fields = source.Optional, slices.Clone(source.Fields)
	for i, field := range source.Fields {
		if target, named := c.types[field.Name]; named {
			schema.Fields[i].Schema = &record.Schema{Type: target}
			if err := c.carryOver(r, field.Schema, schema.Fields[i].Schema); err != nil {
				return nil, inField(r, err, "spec", field.Name, record.Data{})
			}
		}
	}
	return schema, nil
}

// carryOver gives a new schema the source's optionality and its default, cast.
func (c *cast) carryOver(r *record.Record, source, schema *record.Schema) (err error) {
	schema.Optional = source.Optional
	schema.Default, err = c.convert(r, record.Data{Schema: source, Value: source.Default}, schema.Type)
	if schema.Default != nil && err == nil && record.Validate(schema, schema.Default) != nil {
		return thrownAs(schemaBuilderException, record.Faultf(record.BadData, "spec", "the schema keeps its logical type, which its default no longer fits"))
	}
	return err
}

func (c *cast) onWhole(r *record.Record, data *record.Data) (err error) {
	var result record.Data
	if data.Schema != nil {
		result.Schema, err = c.schemas.get(data.Schema, func(source *record.Schema) (*record.Schema, error) {
			schema := copyBasics(source, c.whole)
			return schema, c.carryOver(r, source, schema)
		})
	}
	if err == nil {
		result.Value, err = c.convert(r, *data, c.whole)
	}
	if err != nil {
		return c.side.unlessNull(r, err)
	}
	*data = result
	return nil
}

// convert is castValueToType.
func (c *cast) convert(r *record.Record, data record.Data, target record.Type) (any, error) {
	if unknown, isUnknown := data.Value.(*record.Unknown); isUnknown {
		_, err := c.convert(r, record.Data{Schema: data.Schema, Value: specimen(data)}, target)
		return retyped(unknown, target), err
	}
	_, isBytes := data.Value.([]byte)
	kind := record.TypeOf(data.Value)
	if data.Schema != nil && data.Schema.Type != record.UnknownType {
		kind = data.Schema.Type
	}
	switch {
	case data.Value == nil:
		return nil, nil
	case !kind.IsPrimitive(), isBytes && target != record.String:
		return nil, record.Faultf(record.BadData, "spec", "%s cannot be cast to %s", describe(data), target)
	case isBytes && !c.encodesBytes.holds(r):
		return nil, fmt.Errorf("before Kafka 3.0, bytes are cast to their address, which is %w", record.ErrUnknown)
	case target == record.String:
		return castToString(data.Value), nil
	}
	value, err := physical(data)
	if err != nil {
		return nil, err
	}
	return castPlain(value, target)
}

func castToString(value any) any {
	switch typed := value.(type) {
	case string:
		return value
	case []byte:
		return base64.StdEncoding.EncodeToString(typed)
	case record.Instant:
		return record.FormatText(value)
	}
	return record.Text(value)
}

// physical returns the number that stands for a Date, a Time or a Timestamp, and any other value as it is.
func physical(data record.Data) (any, error) {
	instant, isInstant := data.Value.(record.Instant)
	switch {
	case data.Schema == nil || !data.Schema.IsLogical() || data.Schema.Name == record.DecimalName:
		return data.Value, nil
	case !isInstant:
		return nil, thrownAs(classCastException, record.Mismatch(data.Schema, data.Value))
	case data.Schema.Name == record.TimestampName:
		return int64(instant), nil
	case data.Schema.Name == record.DateName && instant.TimeOfDay() == 0:
		return int32(instant / record.Day), nil
	case data.Schema.Name == record.TimeName && 0 <= instant && instant <= record.Day:
		return int32(instant), nil
	}
	return nil, record.Faultf(record.BadData, "spec", "the value holds more than a %s can", data.Schema.Kind())
}

// castPlain casts a number, a boolean or a string to a number or a boolean.
func castPlain(value any, target record.Type) (any, error) {
	switch typed := value.(type) {
	case string:
		if target == record.Boolean {
			return strings.EqualFold(typed, "true"), nil
		}
		if number, valid := parseNumber(typed, target); valid {
			return number, nil
		}
		return nil, &record.Fault{Key: "spec", Message: "the text is not " + withArticle(target), Detail: connect.Quote(typed)}
	case bool:
		if value = int8(0); typed {
			value = int8(1)
		}
	}
	if target == record.Boolean {
		return convertNumber(value, record.Int64) != int64(0), nil
	}
	return convertNumber(value, target), nil
}
