// Package avro reads and writes Avro data as Apache Avro's Java library does. twmb/avro parses the
// schemas. The data is walked here, because a fault must name its field, and because Java refuses
// a changed schema only for the records that the change affects.
package avro

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	parser "github.com/twmb/avro"

	"github.com/connectlint/connectlint/analyzer/record"
)

// Type is an Avro type, spelled as in a schema.
type Type string

// Avro's types.
const (
	Null    Type = "null"
	Boolean Type = "boolean"
	Int     Type = "int"
	Long    Type = "long"
	Float   Type = "float"
	Double  Type = "double"
	Bytes   Type = "bytes"
	String  Type = "string"
	Record  Type = "record"
	Enum    Type = "enum"
	Fixed   Type = "fixed"
	Array   Type = "array"
	Map     Type = "map"
	Union   Type = "union"
)

// Schema is a parsed schema, or a part of one. A recursive one points back to itself.
type Schema struct {
	Type Type
	// Text is the whole schema's JSON. A part has none.
	Text string
	// Name and Aliases are full names.
	Name, Doc string
	Aliases   []string
	Fields    []Field
	// Element belongs to an array or a map.
	Element  *Schema
	Branches []*Schema
	Symbols  []string
	// DefaultSymbol replaces a symbol that an enum lacks.
	DefaultSymbol string
	Size          int
	// Properties are the other attributes, such as logicalType. Whole numbers are int64.
	Properties map[string]any
}

// Field is one field of a record.
type Field struct {
	Name, Doc  string
	Aliases    []string
	Schema     *Schema
	HasDefault bool
	// Default is in the form that Encode takes.
	Default any
}

// Parse reads a schema's JSON. The schemas that it refers to come in dependency order, and are
// written into its Text.
func Parse(text string, references ...string) (*Schema, error) {
	texts := append(slices.Clip(references), strings.TrimPrefix(text, "\ufeff"))
	parsed, err := parseAll(texts, `"default"`)
	if err != nil {
		// A registry's client takes a default of the wrong type, such as null for a string.
		parsed, _ = parseAll(texts, strconv.Quote(uncheckedDefault))
	}
	if parsed == nil {
		return nil, fmt.Errorf("not a valid Avro schema: %s", strings.TrimPrefix(err.Error(), "avro: "))
	}
	schema := namedTypes{}.build(parsed.Root(), "")
	schema.Text = strings.ReplaceAll(parsed.String(), uncheckedDefault, "default")
	return schema, nil
}

// uncheckedDefault stands in for the key "default", to hide it from the parser.
const uncheckedDefault = "connectlint.default"

var defaultKeys = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"default"\s*:`) })

// parseAll returns the last schema. Like a registry's client, it takes any name.
func parseAll(texts []string, defaultKey string) (parsed *parser.Schema, err error) {
	var cache parser.SchemaCache
	for _, text := range texts {
		text = defaultKeys().ReplaceAllLiteralString(text, defaultKey+":")
		if parsed, err = cache.Parse(text, parser.WithLaxNames(nil)); err != nil {
			return nil, err
		}
	}
	return parsed, nil
}

type namedTypes map[string]*Schema

func (named namedTypes) build(node *parser.SchemaNode, namespace string) *Schema {
	s := &Schema{Type: Type(node.Type), Doc: node.Doc, Symbols: node.Symbols, DefaultSymbol: node.EnumDefault, Size: node.Size, Properties: node.Props}
	switch s.Type {
	case Null, Boolean, Int, Long, Float, Double, Bytes, String:
	case Array:
		s.Element = named.build(node.Items, namespace)
	case Map:
		s.Element = named.build(node.Values, namespace)
	case Union:
		for i := range node.Branches {
			s.Branches = append(s.Branches, named.build(&node.Branches[i], namespace))
		}
	case Record, "error", Enum, Fixed:
		named.define(s, node)
	default:
		return named.reference(node.Type, namespace)
	}
	return s
}

// reference also serves a type that is used before it is defined, which define then fills in.
func (named namedTypes) reference(name, namespace string) *Schema {
	full := fullName(name, namespace)
	s := cmp.Or(named[full], named[name], &Schema{})
	if s.Name == "" {
		named[full] = s
	}
	return s
}

func (named namedTypes) define(s *Schema, node *parser.SchemaNode) {
	if s.Type == "error" {
		s.Type = Record
	}
	if symbol, has := node.Props[uncheckedDefault].(string); has {
		s.DefaultSymbol = symbol
	}
	s.Name = fullName(node.Name, node.Namespace)
	namespace, _ := SplitName(s.Name)
	early := named[s.Name]
	named[s.Name] = s
	for _, alias := range node.Aliases {
		s.Aliases = append(s.Aliases, fullName(alias, namespace))
	}
	for i := range node.Fields {
		field := &node.Fields[i]
		if value, has := field.Props[uncheckedDefault]; has {
			field.Default, field.HasDefault = value, true
		}
		s.Fields = append(s.Fields, Field{
			Name: field.Name, Doc: field.Doc, Aliases: field.Aliases, Schema: named.build(&field.Type, namespace),
			HasDefault: field.HasDefault, Default: ordered(field.Default),
		})
	}
	if early != nil {
		*early = *s
	}
}

// ordered turns the parser's JSON objects into maps whose order is always the same.
func ordered(value any) any {
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = ordered(item)
		}
		return items
	case map[string]any:
		object := &record.Map{}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			object.Entries = append(object.Entries, record.Entry{Key: key, Value: ordered(value[key])})
		}
		return object
	}
	return value
}

func fullName(name, namespace string) string {
	if namespace == "" || strings.Contains(name, ".") {
		return strings.TrimPrefix(name, ".")
	}
	return namespace + "." + name
}

// SplitName splits a full name at its last dot.
func SplitName(full string) (namespace, name string) {
	dot := strings.LastIndexByte(full, '.')
	return full[:max(dot, 0)], full[dot+1:]
}

// ShortName returns the name without its namespace.
func (s *Schema) ShortName() string {
	_, name := SplitName(s.Name)
	return name
}

// Label is what tells a union's branches apart: the full name, or else the type.
func (s *Schema) Label() string { return cmp.Or(s.Name, string(s.Type)) }

// Property returns an attribute in the form that Encode takes, or nil.
func (s *Schema) Property(name string) any { return ordered(s.Properties[name]) }

// LogicalType returns that attribute in lower case, or "".
func (s *Schema) LogicalType() string {
	name, _ := s.Properties["logicalType"].(string)
	return strings.ToLower(name)
}

// Scale returns a decimal's scale.
func (s *Schema) Scale() int32 {
	scale, _ := s.Properties["scale"].(int64)
	return int32(scale)
}

// NullBranch returns the position of null in a union, or -1.
func (s *Schema) NullBranch() int {
	return slices.IndexFunc(s.Branches, func(branch *Schema) bool { return branch.Type == Null })
}

func (s *Schema) fieldIndex(name string) int {
	return slices.IndexFunc(s.Fields, func(field Field) bool { return field.Name == name })
}

// describe names a type in a message.
func (s *Schema) describe() string {
	switch {
	case s.Type == Union:
		labels := make([]string, len(s.Branches))
		for i, branch := range s.Branches {
			labels[i] = branch.Label()
		}
		return strings.Join(labels, " or ")
	case s.Type == Fixed:
		return fmt.Sprintf("%s (%d bytes)", s.Name, s.Size)
	case s.LogicalType() != "":
		return fmt.Sprintf("%s (%s)", s.Type, s.LogicalType())
	}
	return s.Label()
}
