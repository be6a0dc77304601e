package transform

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/record"
)

// jsonExpansion is the outbox's JsonSchemaData, which infers a schema from each payload.
type jsonExpansion struct {
	keepsNulls, keepsEmptyArrays bool
	names                        nameAdjustment
	// recovers is not made where a payload that fails half way keeps its text under the new schema.
	recovers change
}

// errNotExpanded stands for any exception, after which Debezium leaves the payload as text.
var errNotExpanded = errors.New("the payload cannot be expanded")

func (o *options) jsonExpansion() *jsonExpansion {
	if !o.flag("table.expand.json.payload") {
		return nil
	}
	return &jsonExpansion{
		keepsNulls:       o.value("table.json.payload.null.behavior").Is("optional_bytes"),
		keepsEmptyArrays: o.value("table.json.payload.empty.array.behavior").Is("optional_string"),
		names:            o.nameAdjustment("field.name.adjustment.mode"), recovers: o.since(debezium, "3.7"),
	}
}

func (x *jsonExpansion) expand(r *record.Record, name string, payload record.Data) (record.Data, error) {
	if unknown, _ := payload.Value.(*record.Unknown); unknown != nil && (unknown.Type == record.String || unknown.Type == record.UnknownType) {
		return record.Data{Schema: record.AnySchema, Value: &record.Unknown{NotNull: !mayBeNull(payload), Column: unknown.Column}}, nil
	}
	text, _ := payload.Value.(string)
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return payload, nil
	}
	var schema *record.Schema
	tree, err := parseJSONTree(text)
	if err == nil {
		schema, err = x.schemaOf(name, tree)
	}
	switch {
	case errors.Is(err, record.ErrUnknown):
		return payload, err
	case err != nil:
		return payload, nil
	}
	if value, fits := expandedValue(tree, schema); fits && text[0] == '{' && record.Validate(schema, value) == nil {
		return record.Data{Schema: schema, Value: value}, nil
	}
	if !x.recovers.holds(r) {
		return payload, cannotTell("what this version makes of a payload that fits no schema")
	}
	return payload, nil
}

// schemaOf returns nil for a value that gets no field.
func (x *jsonExpansion) schemaOf(name string, node any) (*record.Schema, error) {
	switch node := node.(type) {
	case nil:
		if x.keepsNulls {
			return record.Optional(record.Bytes), nil
		}
		return nil, nil
	case *record.Map:
		return x.objectSchema(name, node)
	case []any:
		if len(node) == 0 && !x.keepsEmptyArrays {
			return nil, nil
		}
		element, err := x.elementSchema(name, node)
		return &record.Schema{Type: record.ArrayType, Optional: true, Value: element}, err
	}
	return record.Optional(inferredType(node)), nil
}

// inferredType follows JsonSchemaData, which takes an integer too big for a long for a double.
func inferredType(node any) record.Type {
	if _, tooBig := node.(json.Number); tooBig {
		return record.Float64
	}
	return record.TypeOf(node)
}

func (x *jsonExpansion) objectSchema(name string, object *record.Map) (*record.Schema, error) {
	schema := &record.Schema{Type: record.StructType, Optional: true, Name: name}
	for _, entry := range object.Entries {
		field := x.names.fieldName(entry.Key.(string))
		path := field
		if name != "" {
			path = name + "." + field
		}
		inner, err := x.schemaOf(path, entry.Value)
		if err == nil && inner != nil && schema.Index(field) < 0 {
			err = addField(schema, record.Field{Name: field, Schema: inner}, "")
		}
		if err != nil {
			return nil, err
		}
	}
	return schema, nil
}

func (x *jsonExpansion) elementSchema(name string, items []any) (*record.Schema, error) {
	if len(items) == 0 {
		return record.Optional(record.String), nil
	}
	var sample any
	for _, item := range items {
		if sample == nil {
			sample = item
		} else if item != nil && inferredType(item) != inferredType(sample) {
			return nil, errNotExpanded
		}
	}
	if record.TypeOf(sample) == record.MapType {
		return x.mergedSchema(name, items)
	}
	schema, err := x.schemaOf("", sample)
	if schema == nil && err == nil {
		err = errNotExpanded
	}
	return schema, err
}

// mergedSchema unites the schemas of an array's objects. Debezium takes them in an order that
// differs from run to run, so the result is known only if the order makes no difference.
func (x *jsonExpansion) mergedSchema(name string, items []any) (merged *record.Schema, _ error) {
	var distinct []*record.Schema
	for _, item := range items {
		object, isObject := item.(*record.Map)
		if !isObject {
			continue
		}
		schema, err := x.objectSchema(name, object)
		switch {
		case err != nil:
			return nil, err
		case slices.ContainsFunc(distinct, schema.Equal):
			continue
		case slices.ContainsFunc(distinct, func(other *record.Schema) bool { return !unite(schema, other).Equal(unite(other, schema)) }):
			return nil, cannotTell("the schema of an array whose objects differ")
		}
		if distinct = append(distinct, schema); merged != nil {
			schema = unite(merged, schema)
		}
		merged = schema
	}
	return merged, nil
}

func unite(left, right *record.Schema) *record.Schema {
	united := copyBasics(left, record.StructType)
	united.Fields = slices.Clone(left.Fields)
	for _, field := range right.Fields {
		if index := united.Index(field.Name); index < 0 {
			united.Fields = append(united.Fields, field)
		} else if united.Fields[index].Schema.Type == record.Bytes {
			united.Fields[index] = field
		}
	}
	return united
}

func expandedValue(node any, schema *record.Schema) (_ any, fits bool) {
	switch node := node.(type) {
	case *record.Map:
		if schema.Type != record.StructType {
			return nil, false
		}
		value := record.NewStruct(schema)
		for i, field := range schema.Fields {
			inner, _ := node.Lookup(field.Name)
			if value.Values[i], fits = expandedValue(inner, field.Schema); !fits {
				return nil, false
			}
		}
		return value, true
	case []any:
		if schema == nil || schema.Type != record.ArrayType {
			return nil, false
		}
		items := make([]any, len(node))
		for i := range node {
			if items[i], fits = expandedValue(node[i], schema.Value); !fits {
				return nil, false
			}
		}
		return items, true
	}
	_, tooBig := node.(json.Number)
	return node, !tooBig
}
