// Package record is Kafka Connect's data model, extended with what is unknown.
//
// Schemas, structs, maps, lists and header slices are shared between records, so none is ever
// changed once it is built. Only an Arena uses memory again, so what a plugin keeps for later
// records must not come from one.
package record

import "slices"

// Type is a Connect schema type.
type Type uint8

// The types of Schema.Type, and UnknownType for a field that we cannot see.
const (
	UnknownType Type = iota
	Int8
	Int16
	Int32
	Int64
	Float32
	Float64
	Boolean
	String
	Bytes
	ArrayType
	MapType
	StructType
)

var typeNames = [...]string{"unknown", "int8", "int16", "int32", "int64", "float32", "float64", "boolean", "string", "bytes", "array", "map", "struct"}

func (t Type) String() string { return typeNames[t] }

// IsPrimitive tells whether the type is known and holds no other values.
func (t Type) IsPrimitive() bool { return Int8 <= t && t <= Bytes }

// The names of Connect's logical types.
const (
	DecimalName   = "org.apache.kafka.connect.data.Decimal"
	DateName      = "org.apache.kafka.connect.data.Date"
	TimeName      = "org.apache.kafka.connect.data.Time"
	TimestampName = "org.apache.kafka.connect.data.Timestamp"
)

// Schema describes a value.
type Schema struct {
	Type     Type
	Optional bool
	Default  any
	Name     string
	// Version is nil when the schema has none.
	Version    *int32
	Doc        string
	Parameters []Parameter
	// Fields belong to a struct.
	Fields []Field
	Rest   Rest
	// Key belongs to a map, and Value to a map or an array.
	Key, Value *Schema
}

// Parameter is one of a schema's parameters.
type Parameter struct{ Name, Value string }

// Field is one field of a struct.
type Field struct {
	Name   string
	Schema *Schema
	// Maybe marks a field that exists only if an unseen column does.
	Maybe bool
}

// Rest tells what a struct or a map holds beyond the fields that it lists. The zero value is
// closed: it holds nothing more.
type Rest struct {
	// Open tells that there may be fields that we cannot see.
	Open bool
	// Gone are the names that an open one certainly lacks.
	Gone []string
}

// Without returns the rest after fields of these names are removed.
func (r Rest) Without(names ...string) Rest {
	if r.Open {
		r.Gone = slices.Concat(r.Gone, names)
	}
	return r
}

func (r Rest) presence(name string) Presence {
	if r.Open && !slices.Contains(r.Gone, name) {
		return Possible
	}
	return Absent
}

// Presence is the answer to a lookup. Only Absent can cause a finding.
type Presence uint8

// The answers to a lookup.
const (
	Absent Presence = iota
	Present
	Possible
)

// AnySchema is the schema of a field that we cannot see.
var AnySchema = &Schema{Optional: true}

var plainSchemas = func() (schemas [Bytes + 1][2]Schema) {
	for t := Int8; t <= Bytes; t++ {
		schemas[t] = [2]Schema{{Type: t}, {Type: t, Optional: true}}
	}
	return schemas
}()

// Required returns the shared schema of a primitive type, such as Schema.STRING_SCHEMA.
func Required(t Type) *Schema { return &plainSchemas[t][0] }

// Optional returns the shared optional schema of a primitive type.
func Optional(t Type) *Schema { return &plainSchemas[t][1] }

// Index returns a listed field's position, or -1.
func (s *Schema) Index(name string) int {
	for i := range s.Fields {
		if s.Fields[i].Name == name {
			return i
		}
	}
	return -1
}

// Lookup finds a field's schema. A possible field that is not listed has AnySchema.
func (s *Schema) Lookup(name string) (*Schema, Presence) {
	index := s.Index(name)
	switch {
	case index >= 0 && s.Fields[index].Maybe:
		return s.Fields[index].Schema, Possible
	case index >= 0:
		return s.Fields[index].Schema, Present
	case s.Rest.presence(name) == Possible:
		return AnySchema, Possible
	}
	return nil, Absent
}

// Parameter returns a parameter's value, or "".
func (s *Schema) Parameter(name string) string {
	for _, parameter := range s.Parameters {
		if parameter.Name == name {
			return parameter.Value
		}
	}
	return ""
}
