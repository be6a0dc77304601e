package settings

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/report"
)

var updateSchema = flag.Bool("update", false, "rewrite the settings' JSON Schema")

const schemaFile = "../../docs/settings.schema.json"

type object = map[string]any

// schemaOf derives a JSON Schema from the types that the settings are decoded into.
func schemaOf(t reflect.Type) object {
	text := object{"type": []string{"string", "number", "boolean"}}
	switch t {
	case reflect.TypeFor[report.Severity]():
		return object{"enum": []report.Severity{report.Error, report.Warning, report.Note}}
	case reflect.TypeFor[catalog.Kind]():
		return object{"enum": []catalog.Kind{catalog.Connector, catalog.Transform, catalog.Predicate, catalog.Converter}}
	case reflect.TypeFor[Globs](), reflect.TypeFor[Brokers]():
		return object{"type": []string{"string", "array"}, "items": text}
	case reflect.TypeFor[Worker]():
		return text
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.Slice:
		return object{"type": "array", "items": schemaOf(t.Elem())}
	case reflect.Map:
		return object{"type": "object", "additionalProperties": schemaOf(t.Elem())}
	case reflect.Struct:
		return object{"type": "object", "properties": propertiesOf(t, object{}), "additionalProperties": false}
	case reflect.Bool:
		return object{"type": "boolean"}
	case reflect.Int:
		return object{"type": "integer"}
	case reflect.Float64:
		return object{"type": "number"}
	}
	return text
}

func propertiesOf(t reflect.Type, properties object) object {
	for field := range t.Fields() {
		switch name := field.Tag.Get("yaml"); name {
		case "", "-":
		case ",inline":
			propertiesOf(field.Type, properties)
		default:
			properties[name] = schemaOf(field.Type)
		}
	}
	return properties
}

func TestSchemaIsCurrent(t *testing.T) {
	schema := schemaOf(reflect.TypeFor[Settings]())
	schema["$schema"], schema["title"] = "http://json-schema.org/draft-07/schema#", DefaultFile
	want, err := json.MarshalIndent(schema, "", "  ")
	if want = append(want, '\n'); err == nil && *updateSchema {
		err = os.WriteFile(schemaFile, want, 0o644)
	}
	if got, _ := os.ReadFile(schemaFile); err != nil || string(got) != string(want) {
		t.Errorf("run go test ./analyzer/settings -update (%v)", err)
	}
}

func TestTheManualsSettingsLoadAndFitTheSchema(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	keys, examples := propertiesOf(reflect.TypeFor[Settings](), object{}), 0
	for _, page := range pages {
		text, _ := os.ReadFile(page)
		for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
			if first, _, _ := strings.Cut(block[1], ":"); keys[first] == nil || strings.Contains(block[1], "services:") {
				continue
			}
			examples++
			var value any
			if _, err := Parse(DefaultFile, []byte(block[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if err := yaml.Unmarshal([]byte(block[1]), &value); err != nil || schema.Validate(value) != nil {
				t.Errorf("%s: %v %v", page, err, schema.Validate(value))
			}
		}
	}
	if examples < 3 || schema.Validate(object{"ignores": []any{}}) == nil {
		t.Errorf("found %d examples, or the schema takes a misspelt key", examples)
	}
}
