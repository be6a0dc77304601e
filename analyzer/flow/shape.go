package flow

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/record"
)

// Lookup finds a top-level field in a struct or a map. Any field is possible in an unknown value
// that may be one.
func Lookup(value any, name string) (any, record.Presence) {
	switch value := value.(type) {
	case *record.Struct:
		field, presence := value.Lookup(name)
		return field.Value, presence
	case *record.Map:
		return value.Lookup(name)
	case *record.Unknown:
		if !value.Type.IsPrimitive() {
			return &record.Unknown{}, record.Possible
		}
	}
	return nil, record.Absent
}

// Fields yields the listed fields of a struct or a map.
func Fields(value any) func(yield func(string, any) bool) {
	return func(yield func(string, any) bool) {
		switch value := value.(type) {
		case *record.Struct:
			for i, field := range value.Schema.Fields {
				if !yield(field.Name, value.Values[i]) {
					return
				}
			}
		case *record.Map:
			for _, entry := range value.Entries {
				if name, isText := entry.Key.(string); isText && !yield(name, entry.Value) {
					return
				}
			}
		}
	}
}

// IsEnvelope tells whether a value has the fields of a Debezium change event, with or without a schema.
func IsEnvelope(value any) bool {
	return !slices.ContainsFunc([]string{"after", "source", "op"}, func(name string) bool {
		_, presence := Lookup(value, name)
		return presence != record.Present
	})
}

// Carries tells whether a source column's content is still somewhere in a value, under any name.
func Carries(value any, column string) bool {
	if unknown, isUnknown := value.(*record.Unknown); isUnknown {
		return unknown.Column == column
	}
	if field, presence := Lookup(value, column); presence != record.Absent && Carries(field, column) {
		return true
	}
	for _, field := range Fields(value) {
		if Carries(field, column) {
			return true
		}
	}
	return false
}

// Shape says in a word what a value is: envelope, row, map, string, bytes, another type, or unknown.
func Shape(value any) string {
	kind := record.TypeOf(value)
	switch {
	case value == nil:
		return "null"
	case IsEnvelope(value) && kind == record.MapType:
		return "envelope as a map"
	case IsEnvelope(value):
		return "envelope"
	case kind == record.StructType:
		return "row"
	}
	return kind.String()
}
