package convert

import (
	"strconv"

	"github.com/connectlint/connectlint/analyzer/record"
)

// jsonReader is JsonConverter.convertToConnect.
type jsonReader struct {
	useDefaults bool
	arena       *record.Arena
}

func (r jsonReader) schemaless(node *jsonNode) any {
	switch node.kind {
	case booleanNode:
		return node.isTrue()
	case integerNode:
		return node.long()
	case fractionNode:
		return node.float(64)
	case stringNode:
		return node.text
	case arrayNode:
		items := r.arena.NewList(len(node.children))
		for i := range items {
			items[i] = r.schemaless(&node.children[i])
		}
		return items
	case objectNode:
		object := r.arena.NewMap(len(node.children))
		for i := range node.children {
			member := &node.children[i]
			object.Entries = append(object.Entries, record.Entry{Key: r.arena.Name(member.key), Value: r.schemaless(member)})
		}
		return object
	}
	return nil
}

// value takes a nil node for a field that is left out.
func (r jsonReader) value(schema *record.Schema, node *jsonNode) (any, *record.Fault) {
	switch {
	case schema == nil:
		return r.schemaless(node), nil
	case node == nil || node.kind == nullNode:
		return nullAs(schema, r.useDefaults)
	case schema.Name != "" && schema.IsLogical():
		return readJSONLogical(schema, node)
	case schema.Type == record.StructType:
		return r.structure(schema, node)
	case schema.Type == record.MapType:
		return r.entries(schema, node)
	case schema.Type != record.ArrayType:
		return readJSONPrimitive(schema, node)
	}
	items := r.arena.NewList(len(node.children))
	for i := range items {
		var fault *record.Fault
		if items[i], fault = r.value(schema.Value, &node.children[i]); fault != nil {
			return nil, fault
		}
	}
	return items, nil
}

// nullAs is what a null comes to, in either direction.
func nullAs(schema *record.Schema, useDefaults bool) (any, *record.Fault) {
	switch {
	case schema.Default != nil && useDefaults:
		return schema.Default, nil
	case schema.Optional:
		return nil, nil
	}
	return nil, badValue("a required %s is null or missing", schema.Kind())
}

func jsonMisfit(schema *record.Schema, node *jsonNode) *record.Fault {
	return badValue("the schema says %s, but the JSON has %s", schema.Kind(), node.kind)
}

func readJSONPrimitive(schema *record.Schema, node *jsonNode) (any, *record.Fault) {
	switch t := schema.Type; {
	case t <= record.Int64:
		return record.Narrow(node.long(), t), nil
	case t == record.Float32:
		return float32(node.float(32)), nil
	case t == record.Float64:
		return node.float(64), nil
	case t == record.Boolean:
		return node.isTrue(), nil
	case node.kind != stringNode:
		return nil, nil
	case t == record.String:
		return node.text, nil
	}
	if bytes, ok := node.binary(); ok {
		return bytes, nil
	}
	return nil, badValue("the schema says bytes, but the string is not base64")
}

func readJSONLogical(schema *record.Schema, node *jsonNode) (any, *record.Fault) {
	if schema.Name == record.DecimalName {
		return readJSONDecimal(schema, node)
	}
	if node.kind != integerNode {
		return nil, jsonMisfit(schema, node)
	}
	number := record.Instant(node.long())
	if schema.Name == record.TimestampName {
		return number, nil
	}
	_, err := strconv.ParseInt(node.text, 10, 32)
	switch {
	case err != nil, schema.Name == record.TimeName && (number < 0 || number > record.Day):
		return nil, badValue("a number is out of range for a %s", schema.Kind())
	case schema.Name == record.DateName:
		return number * record.Day, nil
	}
	return number, nil
}

func readJSONDecimal(schema *record.Schema, node *jsonNode) (any, *record.Fault) {
	if node.isNumber() {
		decimal, _ := record.ParseDecimal(node.text)
		return decimal, nil
	}
	if node.kind != stringNode {
		return nil, jsonMisfit(schema, node)
	}
	bytes, _ := node.binary()
	if len(bytes) == 0 {
		return nil, badValue("a Decimal must be a number or base64, and this string is neither")
	}
	scale, fault := declaredScale(schema)
	return record.DecimalOf(bytes, scale), fault
}

func declaredScale(schema *record.Schema) (int32, *record.Fault) {
	scale, err := strconv.ParseInt(schema.Parameter("scale"), 10, 32)
	if err != nil {
		return 0, badValue("a Decimal's schema has no valid scale")
	}
	return int32(scale), nil
}

func (r jsonReader) structure(schema *record.Schema, node *jsonNode) (any, *record.Fault) {
	if node.kind != objectNode {
		return nil, jsonMisfit(schema, node)
	}
	result := r.arena.NewStruct(schema)
	for i := range schema.Fields {
		field := &schema.Fields[i]
		var member *jsonNode
		if i < len(node.children) && node.children[i].key == field.Name {
			member = &node.children[i]
		} else {
			member = node.get(field.Name)
		}
		value, fault := r.value(field.Schema, member)
		// Struct.put validates. All that can be wrong here is a null that took a misfit's place.
		if t := field.Schema.Type; fault == nil && (value == nil || t == record.ArrayType || t == record.MapType) && record.Validate(field.Schema, value) != nil {
			fault = badValue("the JSON has another type where the schema requires a string or bytes")
		}
		if fault != nil {
			return nil, fault.Under(field.Name)
		}
		result.Values[i] = value
	}
	return result, nil
}

// entries reads an object, or for keys that are not strings an array of pairs.
func (r jsonReader) entries(schema *record.Schema, node *jsonNode) (any, *record.Fault) {
	named := schema.Key.Type == record.String
	if named && node.kind != objectNode || !named && node.kind != arrayNode {
		return nil, jsonMisfit(schema, node)
	}
	entries := make([]record.Entry, len(node.children))
	for i := range entries {
		var fault *record.Fault
		entry, member := &entries[i], &node.children[i]
		switch {
		case named:
			entry.Key = r.arena.Name(member.key)
		case member.kind != arrayNode || len(member.children) != 2:
			return nil, badValue("a map whose keys are not strings must be an array of pairs")
		default:
			entry.Key, fault = r.value(schema.Key, &member.children[0])
			member = &member.children[1]
		}
		if fault == nil {
			entry.Value, fault = r.value(schema.Value, member)
		}
		if fault != nil {
			return nil, fault
		}
	}
	if named {
		return &record.Map{Entries: entries}, nil
	}
	return record.MapOf(entries), nil
}
