package record

import "slices"

// Data is a value and its schema, as in SchemaAndValue. The schema is nil for schemaless data.
//
// A value is nil, bool, int8, int16, int32, int64, float32, float64, string, []byte, Decimal,
// Instant, []any, *Map, *Struct or *Unknown.
type Data struct {
	Schema *Schema
	Value  any
}

// Unknown is a value that we cannot see, with what is still known of it. A struct or a map whose
// fields are unknown is no Unknown: it is an open Struct or Map.
type Unknown struct {
	// Type is UnknownType unless the value's kind is known. With a schema, it is the schema's type.
	Type    Type
	NotNull bool
	// MaybeSchemaless tells that the schema beside it is a stand-in, and that there may be none.
	MaybeSchemaless bool
	// Column names the source column whose content the value still carries, or is empty.
	Column string
}

// MayBeNull tells whether a value is null, or is unknown and could be.
func MayBeNull(value any) bool {
	unknown, isUnknown := value.(*Unknown)
	return value == nil || isUnknown && !unknown.NotNull
}

// Anything is data of which nothing is known, such as the output of an in-house transform.
var Anything = Data{AnySchema, &Unknown{MaybeSchemaless: true}}

// HasUnknown tells whether any part of a value is unknown, or may or may not be there.
func HasUnknown(value any) bool {
	switch value := value.(type) {
	case *Unknown:
		return true
	case []any:
		return slices.ContainsFunc(value, HasUnknown)
	case *Struct:
		return value.Schema.Rest.Open || HasUnknown(value.Values) || slices.ContainsFunc(value.Schema.Fields, func(f Field) bool { return f.Maybe })
	case *Map:
		return value.Rest.Open || slices.ContainsFunc(value.Entries, func(e Entry) bool { return e.Maybe || HasUnknown(e.Key) || HasUnknown(e.Value) })
	}
	return false
}

// Struct is a value for each of its schema's fields.
type Struct struct {
	Schema *Schema
	Values []any
}

// NewStruct returns a struct whose fields are all null.
func NewStruct(schema *Schema) *Struct { return &Struct{schema, make([]any, len(schema.Fields))} }

// At returns the value at a position, or the field's default for a null, as Struct.get does.
func (s *Struct) At(index int) any {
	if value := s.Values[index]; value != nil {
		return value
	}
	return s.Schema.Fields[index].Schema.Default
}

// Lookup finds a field, without its default. A possible field that is not listed is unknown.
func (s *Struct) Lookup(name string) (Data, Presence) {
	schema, presence := s.Schema.Lookup(name)
	if index := s.Schema.Index(name); index >= 0 {
		return Data{schema, s.Values[index]}, presence
	}
	if presence == Possible {
		return Data{schema, &Unknown{Column: name}}, presence
	}
	return Data{}, Absent
}

// Map is a java.util.Map, with its entries in the order in which they were put.
type Map struct {
	Entries []Entry
	Rest    Rest
	// Linked tells that Java iterates in that order too, and not in a HashMap's.
	Linked bool
	// Buckets is the size of a HashMap's first table, which its order depends on. Zero is the
	// default, 16; see BucketsFor.
	Buckets int
}

// Entry is one key of a map, and its value.
type Entry struct {
	Key, Value any
	// Maybe marks an entry that exists only if an unseen column does.
	Maybe bool
}

// Index returns the position of a string key, or -1.
func (m *Map) Index(name string) int {
	for i := range m.Entries {
		if key, isString := m.Entries[i].Key.(string); isString && key == name {
			return i
		}
	}
	return -1
}

// Lookup finds a string key's value. A possible key that is not listed has an unknown one.
func (m *Map) Lookup(name string) (any, Presence) {
	index := m.Index(name)
	switch {
	case index >= 0 && m.Entries[index].Maybe:
		return m.Entries[index].Value, Possible
	case index >= 0:
		return m.Entries[index].Value, Present
	case m.Rest.presence(name) == Possible:
		return &Unknown{Column: name}, Possible
	}
	return nil, Absent
}

// Put sets a string key in a map that is still being built.
func (m *Map) Put(name string, value any) {
	if index := m.Index(name); index >= 0 {
		m.Entries[index].Value, m.Entries[index].Maybe = value, false
	} else {
		m.Entries = append(m.Entries, Entry{Key: name, Value: value})
	}
}

// Set is Put for a key of any type.
func (m *Map) Set(key, value any) {
	if index := m.indexOf(key); index >= 0 {
		m.Entries[index].Value = value
	} else {
		m.Entries = append(m.Entries, Entry{Key: key, Value: value})
	}
}

// MapOf puts entries with keys of any type, so that a repeated key keeps its last value.
func MapOf(entries []Entry) *Map {
	m, places := &Map{}, map[string][]int{}
	for _, entry := range entries {
		text := FormatText(entry.Key)
		if i := slices.IndexFunc(places[text], func(place int) bool { return Equal(m.Entries[place].Key, entry.Key) }); i >= 0 {
			m.Entries[places[text][i]].Value = entry.Value
		} else {
			places[text], m.Entries = append(places[text], len(m.Entries)), append(m.Entries, entry)
		}
	}
	return m
}

func (m *Map) indexOf(key any) int {
	return slices.IndexFunc(m.Entries, func(entry Entry) bool { return Equal(entry.Key, key) })
}

// TypeOf returns a value's type, as ConnectSchema.schemaType does: UnknownType for null and for
// the logical types, which have no type without a schema.
func TypeOf(value any) Type {
	switch value := value.(type) {
	case string:
		return String
	case int64:
		return Int64
	case int32:
		return Int32
	case int16:
		return Int16
	case int8:
		return Int8
	case float64:
		return Float64
	case float32:
		return Float32
	case bool:
		return Boolean
	case []byte:
		return Bytes
	case []any:
		return ArrayType
	case *Map:
		return MapType
	case *Struct:
		return StructType
	case *Unknown:
		return value.Type
	}
	return UnknownType
}
