package convert

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/connectlint/connectlint/analyzer/record"
)

// uncheckedKeywords make the outcome unknown, since validators differ on them or we lack them.
var uncheckedKeywords = []string{
	"additionalItems", "contains", "dependencies", "dependentRequired", "dependentSchemas", "format", "if", "multipleOf", "not", "pattern",
	"patternProperties", "prefixItems", "propertyNames", "unevaluatedItems", "unevaluatedProperties", "uniqueItems",
}

// jsonValidator checks one document against a schema.
type jsonValidator struct {
	*jsonSchema
	// steps bounds the work, which branches and references can make endless.
	steps int
	// unchecked is a keyword that applied and that we did not judge.
	unchecked string
}

func (s *jsonSchema) validate(document *jsonNode) error {
	const maxSteps = 200_000
	v := jsonValidator{jsonSchema: s, steps: maxSteps}
	err := v.check(s.root, document)
	if err == nil && v.unchecked != "" || v.steps < 0 {
		return fmt.Errorf("whether the JSON meets its schema's %s is %w", v.unchecked, record.ErrUnknown)
	}
	return record.Located(err)
}

func breaks(keyword string) error {
	return record.Faultf(record.BadData, validateJSONKey, "does not meet %q in its JSON Schema", keyword)
}

func (v *jsonValidator) check(schema, value *jsonNode) error {
	switch v.steps--; {
	case v.steps < 0 || schema == nil:
		v.unchecked = "branches and references"
		return nil
	case schema.kind == booleanNode && !schema.isTrue():
		return breaks(schema.key)
	case schema.get("$ref") != nil:
		return v.check(v.targets[schema], value)
	}
	for i := range schema.children {
		if err := v.checkKeyword(schema, &schema.children[i], value); err != nil {
			return err
		}
	}
	return nil
}

func (v *jsonValidator) checkKeyword(schema, keyword, value *jsonNode) error {
	met := true
	switch keyword.key {
	case "type":
		met = v.hasType(keyword, value)
	case "const":
		met = sameJSON(keyword, value)
	case "enum":
		met = slices.ContainsFunc(keyword.children, func(choice jsonNode) bool { return sameJSON(&choice, value) })
	case "oneOf", "anyOf", "allOf":
		met = v.meetsBranches(keyword, value)
	case "required":
		for _, name := range keyword.children {
			if value.is(objectNode) && value.get(name.text) == nil && member(member(schema.get("properties"), name.text), "default") == nil {
				return record.Faultf(record.MissingField, validateJSONKey, "is missing, and its JSON Schema requires it").At(name.text)
			}
		}
	case "properties", "additionalProperties", "items":
		return v.checkChildren(schema, keyword, value)
	default:
		if slices.Contains(uncheckedKeywords, keyword.key) || keyword.isTrue() && (keyword.key == "exclusiveMinimum" || keyword.key == "exclusiveMaximum") {
			v.unchecked = keyword.key
		}
		met = withinLimit(keyword, value)
	}
	if !met {
		return breaks(keyword.key)
	}
	return nil
}

func (v *jsonValidator) hasType(keyword, value *jsonNode) bool {
	name := [...]string{nullNode: "null", booleanNode: "boolean", integerNode: "integer", fractionNode: "number", stringNode: "string", arrayNode: "array", objectNode: "object"}[value.kind]
	allows := func(name string) bool { return keyword.content() == name || listsText(keyword, name) }
	if allows(name) || value.isNumber() && allows("number") {
		return true
	}
	if value.isNumber() && allows("integer") && value.float(64) == float64(value.long()) {
		v.unchecked = keyword.key // The drafts differ on 1.0.
		return true
	}
	return false
}

func (v *jsonValidator) meetsBranches(keyword, value *jsonNode) bool {
	passed := 0
	for i := range keyword.children {
		if v.check(&keyword.children[i], value) == nil {
			passed++
		}
	}
	if keyword.key == "allOf" {
		return passed == len(keyword.children)
	}
	// A branch that passed may yet fail on what we did not judge.
	return passed == 1 || passed > 1 && (keyword.key == "anyOf" || v.unchecked != "")
}

func (v *jsonValidator) checkChildren(schema, keyword, value *jsonNode) error {
	if value.is(arrayNode) != (keyword.key == "items") {
		return nil
	}
	for i := range value.children {
		child := &value.children[i]
		var err error
		switch declared := member(schema.get("properties"), child.key); {
		case keyword.key == "items":
			err = record.WithinItem(i, v.check(keyword, child))
		case keyword.key == "properties" && declared != nil:
			err = record.Within(child.key, v.check(declared, child))
		case keyword.key != "properties" && declared == nil && schema.get("patternProperties") == nil:
			err = v.check(keyword, child)
			if fault, threw := errors.AsType[*record.Fault](err); threw && fault.Detail == "" {
				fault.Detail = fmt.Sprintf("at the key %q", child.key) // An undeclared key is data.
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func withinLimit(keyword, value *jsonNode) bool {
	size, unit := float64(len(value.children)), map[jsonKind]string{stringNode: "Length", arrayNode: "Items", objectNode: "Properties"}[value.kind]
	if value.is(stringNode) {
		size = float64(utf8.RuneCountInString(value.text))
	}
	limit := keyword.float(64)
	switch {
	case !keyword.isNumber():
		return true
	case !value.isNumber():
		return (keyword.key != "min"+unit || size >= limit) && (keyword.key != "max"+unit || size <= limit)
	}
	switch number := value.float(64); keyword.key {
	case "minimum":
		return number >= limit
	case "maximum":
		return number <= limit
	case "exclusiveMinimum":
		return number > limit
	case "exclusiveMaximum":
		return number < limit
	}
	return true
}

func sameJSON(a, b *jsonNode) bool {
	if a.isNumber() && b.isNumber() {
		return a.float(64) == b.float(64)
	}
	return record.Equal(jsonReader{}.schemaless(a), jsonReader{}.schemaless(b))
}
