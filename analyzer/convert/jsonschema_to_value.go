package convert

import (
	"github.com/connectlint/connectlint/analyzer/record"
)

// jsonSchemaValue is JsonSchemaData.toConnectData. It takes a nil node for a property that is left
// out, and lets that pass even if it is required.
func jsonSchemaValue(schema *record.Schema, node *jsonNode) (any, error) {
	switch {
	case node == nil, node.kind == nullNode && (schema.Optional || schema.Default != nil):
		return schema.Default, nil
	case node.kind == nullNode:
		return nil, record.Faultf(record.NullData, "", "is null, which its JSON Schema does not allow")
	case schema.Type.IsPrimitive():
		value, fault := jsonReader{}.value(schema, node)
		if fault != nil {
			return nil, notAsInSchema(schema, node)
		}
		return value, nil
	case schema.Name == oneOfName:
		return oneOfValue(schema, node)
	case schema.Type != record.ArrayType && node.kind != objectNode:
		return nil, notAsInSchema(schema, node)
	case schema.Type == record.StructType:
		return jsonSchemaStruct(schema, node)
	}
	items, entries := make([]any, len(node.children)), make([]record.Entry, len(node.children))
	for i := range items {
		var err error
		if items[i], err = jsonSchemaValue(schema.Value, &node.children[i]); err != nil {
			return nil, record.WithinItem(i, err)
		}
		entries[i] = record.Entry{Key: node.children[i].key, Value: items[i]}
	}
	if schema.Type == record.MapType {
		return &record.Map{Entries: entries}, nil
	}
	return items, nil
}

func notAsInSchema(schema *record.Schema, node *jsonNode) error {
	return record.Faultf(record.BadData, "", "is %s that does not fit its schema's %s", node.kind, schema.Kind())
}

func jsonSchemaStruct(schema *record.Schema, node *jsonNode) (any, error) {
	result := record.NewStruct(schema)
	for i, field := range schema.Fields {
		value, err := jsonSchemaValue(field.Schema, node.get(field.Name))
		if err == nil && value != nil && record.Validate(field.Schema, value) != nil { // Struct.put validates.
			fault := record.Faultf(record.BadData, "use.optional.for.nonrequired", "lacks a value that its Connect schema needs, or holds one of another type")
			fault.Fix = "if a property may be left out, set the converter's use.optional.for.nonrequired to true"
			err = fault
		}
		if err != nil {
			return nil, record.Within(field.Name, err)
		}
		result.Values[i] = value
	}
	return result, nil
}

// oneOfValue takes the first branch of the value's kind, else the struct that has most of its keys.
func oneOfValue(schema *record.Schema, node *jsonNode) (_ any, err error) {
	chosen, mostKeys := -1, 0
	for i, field := range schema.Fields {
		if isOfKind(field.Schema.Type, node) {
			chosen = i
			break
		}
		if keys := sharedKeys(field.Schema, node); keys > mostKeys {
			chosen, mostKeys = i, keys
		}
	}
	if chosen < 0 {
		return nil, record.Faultf(record.BadData, "", "is %s that fits no branch of its JSON Schema", node.kind)
	}
	union := record.NewStruct(schema)
	union.Values[chosen], err = jsonSchemaValue(schema.Fields[chosen].Schema, node)
	return union, err
}

func isOfKind(t record.Type, node *jsonNode) bool {
	switch node.kind {
	case integerNode:
		return record.Int8 <= t && t <= record.Float64
	case fractionNode:
		return t == record.Float32 || t == record.Float64 || t == record.Bytes
	case booleanNode:
		return t == record.Boolean
	case stringNode:
		return t == record.String
	case arrayNode:
		return t == record.ArrayType || t == record.MapType
	}
	return t == record.MapType
}

func sharedKeys(schema *record.Schema, node *jsonNode) (count int) {
	for _, field := range schema.Fields {
		if child := node.get(field.Name); child != nil {
			count += 1 + sharedKeys(field.Schema, child)
		}
	}
	return count
}
