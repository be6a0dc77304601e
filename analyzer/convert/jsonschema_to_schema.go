package convert

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/record"
)

const (
	oneOfName         = "io.confluent.connect.json.OneOf"
	jsonEnumParameter = "io.confluent.connect.json.Enum"
	// referencesKey holds, by name, the schemas that a saved one refers to.
	referencesKey = "x-references"
)

// jsonSchema is a JSON Schema, and JsonSchemaData's view of it.
type jsonSchema struct {
	root    *jsonNode
	connect *record.Schema
	// targets holds what each $ref points to.
	targets                map[*jsonNode]*jsonNode
	optionalUnlessRequired bool
	// built holds nil for a schema that is still being mapped.
	built map[*jsonNode]*record.Schema
}

func bundleJSONSchema(text string, references []SchemaReference) (string, error) {
	var members map[string]json.RawMessage // Raw, to keep the order of the properties.
	if err := json.Unmarshal([]byte(text), &members); err != nil {
		return "", err
	}
	named := jsonObject{}
	for _, reference := range references {
		named[reference.Name] = json.RawMessage(reference.Text)
	}
	root := jsonObject{referencesKey: named}
	for key, member := range members {
		root[key] = member
	}
	bundle, err := json.Marshal(root)
	return string(bundle), err
}

func parseJSONSchema(text string, optionalUnlessRequired bool) (_ *jsonSchema, err error) {
	root, fault := new(jsonParser).document([]byte(text))
	if fault != nil || !root.is(objectNode) {
		return nil, errors.New("it is not a JSON object")
	}
	s := &jsonSchema{root: root, optionalUnlessRequired: optionalUnlessRequired, targets: map[*jsonNode]*jsonNode{}, built: map[*jsonNode]*record.Schema{}}
	s.link(root, root)
	s.connect, err = s.schemaOf(root)
	return s, err
}

// link follows each $ref from the document that it stands in.
func (s *jsonSchema) link(node, document *jsonNode) {
	if reference := node.get("$ref"); reference.is(stringNode) {
		name, pointer, _ := strings.Cut(reference.text, "#")
		target := document
		if name != "" {
			target = member(s.root.get(referencesKey), name)
		}
		for step := range strings.SplitSeq(strings.TrimPrefix(pointer, "/"), "/") {
			if step != "" {
				target = member(target, strings.NewReplacer("~1", "/", "~0", "~").Replace(step))
			}
		}
		s.targets[node] = target
	}
	for i := range node.children {
		if child := &node.children[i]; node.key == referencesKey {
			s.link(child, child)
		} else {
			s.link(child, document)
		}
	}
}

// member is get for a node that may be nil.
func member(node *jsonNode, key string) *jsonNode {
	if node == nil {
		return nil
	}
	return node.get(key)
}

func childrenOf(node *jsonNode) []jsonNode {
	if node == nil {
		return nil
	}
	return node.children
}

func (s *jsonSchema) schemaOf(node *jsonNode) (*record.Schema, error) {
	schema, seen := s.built[node]
	switch {
	case schema != nil:
		return schema, nil
	case seen:
		return nil, errors.New("it contains itself, which we do not follow")
	case !node.is(objectNode):
		return nil, errors.New("it has a $ref that leads nowhere, or a list or a map of no type")
	}
	s.built[node] = nil
	var err error
	switch choices := choicesOf(node); {
	case node.get("$ref") != nil:
		schema, err = s.schemaOf(s.targets[node])
	case node.get("allOf") != nil, choices != nil && node.get("properties") != nil && !node.get("type").is(arrayNode):
		err = errors.New("it combines schemas with allOf, which we do not follow")
	case choices != nil:
		schema, err = s.choiceOf(choices)
	default:
		if schema, err = s.shapeOf(node); err == nil {
			annotateFromJSON(schema, node)
		}
	}
	s.built[node] = schema
	return schema, err
}

// choicesOf returns the branches of oneOf or anyOf, or a schema for each type in a list of them.
func choicesOf(node *jsonNode) []jsonNode {
	types := childrenOf(node.get("type"))
	if types == nil {
		return childrenOf(cmp.Or(node.get("oneOf"), node.get("anyOf")))
	}
	rest := slices.DeleteFunc(slices.Clone(node.children), func(keyword jsonNode) bool {
		return slices.Contains([]string{"type", "title", "description", "default"}, keyword.key)
	})
	choices := make([]jsonNode, len(types))
	for i, t := range types {
		t.key = "type"
		choices[i] = jsonNode{kind: objectNode, children: append(slices.Clip(rest), t)}
	}
	return choices
}

func (s *jsonSchema) choiceOf(choices []jsonNode) (*record.Schema, error) {
	union := &record.Schema{Type: record.StructType, Name: oneOfName}
	for i := range choices {
		if choices[i].get("type").content() == "null" {
			union.Optional = true
			continue
		}
		branch, err := s.schemaOf(&choices[i])
		if err != nil || len(choices) == 1 {
			return branch, err
		}
		union.Fields = append(union.Fields, record.Field{Name: oneOfName + ".field." + strconv.Itoa(len(union.Fields)), Schema: optionalCopy(branch)})
	}
	if len(choices) == 2 && len(union.Fields) == 1 {
		return union.Fields[0].Schema, nil
	}
	return union, nil
}

func (s *jsonSchema) shapeOf(node *jsonNode) (_ *record.Schema, err error) {
	schema, kind, connectType := &record.Schema{}, node.get("type").content(), node.get("connect.type").content()
	switch symbols := childrenOf(node.get("enum")); {
	case symbols != nil && (kind == "" || kind == "string"):
		schema.Type, schema.Parameters = record.String, []record.Parameter{{Name: jsonEnumParameter}}
		for _, symbol := range symbols {
			setParameter(schema, jsonEnumParameter+"."+symbol.text, symbol.text)
		}
	case kind == "array" && connectType != "map":
		schema.Type = record.ArrayType
		schema.Value, err = s.schemaOf(node.get("items"))
	case kind == "object" && connectType == "map":
		schema.Type, schema.Key = record.MapType, record.Required(record.String)
		schema.Value, err = s.schemaOf(node.get("additionalProperties"))
	case kind == "object", kind == "" && node.get("properties") != nil:
		return s.structOf(node)
	default:
		name := cmp.Or(connectType, map[string]string{"integer": "int64", "number": "float64"}[kind], kind)
		for schema.Type = record.Bytes; schema.Type.IsPrimitive() && schema.Type.String() != name; {
			schema.Type--
		}
		if schema.Type == record.UnknownType || symbols != nil {
			err = fmt.Errorf("we cannot tell the Connect type of %q", cmp.Or(node.key, "the value"))
		}
	}
	return schema, err
}

func (s *jsonSchema) structOf(node *jsonNode) (*record.Schema, error) {
	schema, positions := &record.Schema{Type: record.StructType}, map[string]int64{}
	for i := range childrenOf(node.get("properties")) {
		property := &node.get("properties").children[i]
		field, err := s.schemaOf(property)
		if err != nil {
			return nil, err
		}
		if s.optionalUnlessRequired && !listsText(node.get("required"), property.key) {
			field = optionalCopy(field)
		}
		if positions[property.key] = int64(i); property.get("connect.index") != nil {
			positions[property.key] = property.get("connect.index").long()
		}
		schema.Fields = append(schema.Fields, record.Field{Name: property.key, Schema: field})
	}
	slices.SortStableFunc(schema.Fields, func(a, b record.Field) int { return cmp.Compare(positions[a.Name], positions[b.Name]) })
	return schema, nil
}

func listsText(list *jsonNode, text string) bool {
	return slices.ContainsFunc(childrenOf(list), func(item jsonNode) bool { return item.text == text })
}

func annotateFromJSON(schema *record.Schema, node *jsonNode) {
	schema.Name, schema.Doc = node.get("title").content(), node.get("description").content()
	if version := node.get("connect.version"); version != nil {
		schema.Version = new(int32(version.long()))
	}
	for _, parameter := range childrenOf(node.get("connect.parameters")) {
		setParameter(schema, parameter.key, parameter.text)
	}
	schema.Default, _ = jsonSchemaValue(schema, node.get("default"))
}
