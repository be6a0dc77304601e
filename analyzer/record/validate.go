package record

import (
	"slices"
	"strings"
)

// Validate is ConnectSchema.validateValue. It accepts whatever is unknown. Its error is a *Fault.
func Validate(schema *Schema, value any) error {
	if fault := validate(schema, value); fault != nil {
		return fault
	}
	return nil
}

func validate(schema *Schema, value any) *Fault {
	if t := TypeOf(value); schema != nil && t == schema.Type && t.IsPrimitive() && schema.Name == "" {
		return nil // Most values are of this kind, and transforms validate each one that they copy.
	}
	if _, unknown := value.(*Unknown); unknown {
		return nil
	}
	switch {
	case schema == nil:
		return Faultf(BadData, "", "a value has no schema where one is needed")
	case schema.Type == UnknownType, value == nil && schema.Optional:
		return nil
	case value == nil:
		return Faultf(BadData, "", "a required %s is null", schema.Kind())
	case !schema.Holds(value):
		return Mismatch(schema, value)
	}
	switch value := value.(type) {
	case *Struct:
		return value.validate(schema)
	case []any:
		return validateList(schema, value)
	case *Map:
		return value.validate(schema)
	}
	return nil
}

func validateList(schema *Schema, list []any) *Fault {
	if schema.Value == nil {
		return Faultf(BadData, "", "an array has no schema for its elements")
	}
	for _, item := range list {
		if fault := validate(schema.Value, item); fault != nil {
			return fault
		}
	}
	return nil
}

func (m *Map) validate(schema *Schema) *Fault {
	if schema.Key == nil || schema.Value == nil {
		return Faultf(BadData, "", "a map has no schema for its keys or its values")
	}
	for _, entry := range m.Entries {
		fault := validate(schema.Key, entry.Key)
		if fault == nil {
			fault = validate(schema.Value, entry.Value)
		}
		if fault != nil && !entry.Maybe {
			return fault
		}
	}
	return nil
}

func (s *Struct) validate(schema *Schema) *Fault {
	if s.Contradicts(schema) {
		return OtherStruct()
	}
	for i, field := range s.Schema.Fields {
		if field.Maybe || s.Values[i] == nil && field.Schema.Default != nil {
			continue
		}
		if fault := validate(field.Schema, s.Values[i]); fault != nil {
			return fault.Under(field.Name)
		}
	}
	return nil
}

// Contradicts tells whether the struct was certainly built with another schema.
func (s *Struct) Contradicts(schema *Schema) bool {
	return !s.Schema.Equal(schema) && !s.Schema.vague() && !schema.vague()
}

func (s *Schema) vague() bool {
	return s != nil && (s.Type == UnknownType || s.Rest.Open || s.Key.vague() || s.Value.vague() ||
		slices.ContainsFunc(s.Fields, func(field Field) bool { return field.Maybe || field.Schema.vague() }))
}

// OtherStruct is the fault of a struct that contradicts the schema beside it.
func OtherStruct() *Fault {
	return Faultf(BadData, "", "a struct's own schema differs from the one declared for it")
}

// Mismatch is the fault of a value that is not of its schema's type.
func Mismatch(schema *Schema, value any) *Fault {
	return Faultf(BadData, "", "the schema says %s, but the value is of type %s", schema.Kind(), KindOf(value))
}

// Under puts a field's name before the fault's path.
func (f *Fault) Under(field string) *Fault {
	if f.Field != "" {
		field += "." + f.Field
	}
	return f.At(field)
}

// IsLogical tells whether the schema is named as one of Connect's logical types.
func (s *Schema) IsLogical() bool {
	return s.Name == DecimalName || s.Name == DateName || s.Name == TimeName || s.Name == TimestampName
}

// Holds tells whether a value is of the schema's Java class.
func (s *Schema) Holds(value any) bool {
	switch value.(type) {
	case Decimal:
		return s.Name == DecimalName
	case Instant:
		return s.IsLogical() && s.Name != DecimalName
	}
	return TypeOf(value) == s.Type && !s.IsLogical()
}

// Kind names the schema's logical type, or else its type.
func (s *Schema) Kind() string {
	if s.IsLogical() {
		return s.Name[strings.LastIndexByte(s.Name, '.')+1:]
	}
	return s.Type.String()
}

// KindOf names a value's type, for a message.
func KindOf(value any) string {
	switch value.(type) {
	case nil:
		return "null"
	case Decimal:
		return "Decimal"
	case Instant:
		return "Date"
	}
	return TypeOf(value).String()
}
