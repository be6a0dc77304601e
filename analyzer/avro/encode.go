package avro

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/record"
)

// Encode writes a sample's row, which is schemaless data such as parsed JSON. A union's value may be
// bare or tagged, dates may be ISO text, and a missing field takes its default, or else null.
// The error is a *record.Fault that names the field.
func (s *Schema) Encode(row any) ([]byte, error) { return (&encoder{}).run(s, row) }

// EncodeCells is Encode for a CSV row, where text also stands for numbers and booleans, and an empty
// cell for null or the default.
func (s *Schema) EncodeCells(row any) ([]byte, error) { return (&encoder{cells: true}).run(s, row) }

type encoder struct {
	budget
	cells bool
	// rawOnly takes text for a logical type as its raw bytes, which is how a default is written.
	rawOnly bool
}

// maxRowValues bounds the search through nested unions.
const maxRowValues = 5_000_000

func (e *encoder) run(s *Schema, row any) ([]byte, error) {
	e.values = maxRowValues
	out, err := e.append([]byte{}, s, row)
	return out, record.Located(err)
}

func (e *encoder) append(out []byte, s *Schema, value any) ([]byte, error) {
	defer e.leave()
	if !e.enter() {
		return nil, errTooLarge
	}
	object, isObject := value.(*record.Map)
	items, isList := value.([]any)
	switch {
	case s.Type == Union:
		return e.appendUnion(out, s, value)
	case s.Type == Record && isObject:
		return e.appendRecord(out, s, object)
	case s.Type == Array && isList:
		return AppendItems(out, items, func(out []byte, item any) ([]byte, error) { return e.append(out, s.Element, item) })
	case s.Type == Map && isObject:
		return AppendItems(out, object.Entries, func(out []byte, entry record.Entry) ([]byte, error) {
			key, _ := entry.Key.(string)
			return e.append(AppendBytes(out, key), s.Element, entry.Value)
		})
	}
	if out, fits := e.appendScalar(out, s, value); fits {
		return out, nil
	}
	return nil, mismatch(s, value)
}

func (e *encoder) appendUnion(out []byte, s *Schema, value any) ([]byte, error) {
	if null := s.NullBranch(); null >= 0 && (value == nil || e.cells && value == "") {
		return AppendLong(out, null), nil
	}
	var inner error
	for i, branch := range s.Branches {
		written, err := e.append(AppendLong(out, i), branch, value)
		if tagged, isTagged := taggedAs(branch, value); err != nil && isTagged {
			written, err = e.append(AppendLong(out, i), branch, tagged)
		}
		if fault, threw := err.(*record.Fault); !threw { //nolint:errorlint // Nothing here wraps a fault.
			return written, err
		} else if fault.Field != "" && inner == nil {
			inner = err
		}
	}
	if inner != nil {
		return nil, inner
	}
	return nil, mismatch(s, value)
}

// taggedAs unwraps {"string": "x"}, which is how Avro's own JSON writes a union.
func taggedAs(branch *Schema, value any) (any, bool) {
	if object, isObject := value.(*record.Map); isObject && len(object.Entries) == 1 && object.Entries[0].Key == branch.Label() {
		return object.Entries[0].Value, true
	}
	return nil, false
}

func (e *encoder) appendRecord(out []byte, s *Schema, object *record.Map) (_ []byte, err error) {
	for _, entry := range object.Entries {
		if name, _ := entry.Key.(string); s.fieldIndex(name) < 0 {
			return nil, record.Faultf(record.BadData, "", "is not in the Avro schema of %s", s.Name).At(name)
		}
	}
	for i := range s.Fields {
		if out, err = e.appendField(out, &s.Fields[i], object); err != nil {
			return nil, record.Within(s.Fields[i].Name, err)
		}
	}
	return out, nil
}

func (e *encoder) appendField(out []byte, field *Field, object *record.Map) ([]byte, error) {
	value, presence := object.Lookup(field.Name)
	blank := e.cells && (value == nil || value == "") && field.Schema.Type != String && field.Schema.NullBranch() < 0
	switch {
	case field.HasDefault && (blank || presence == record.Absent):
		defaults := encoder{budget: e.budget, rawOnly: true}
		defer func() { e.budget = defaults.budget }()
		return defaults.append(out, field.Schema, field.Default)
	case presence == record.Absent && field.Schema.NullBranch() < 0:
		return nil, record.Faultf(record.MissingField, "", "is missing, and the Avro schema gives it no default")
	}
	return e.append(out, field.Schema, value)
}

func mismatch(s *Schema, value any) error {
	found := "a number"
	switch value := value.(type) {
	case nil:
		found = "null"
	case bool:
		found = "a boolean"
	case string:
		if found = "text"; value == "" {
			found = "empty"
		}
	case []any:
		found = "a list"
	case *record.Map:
		found = "an object"
	}
	fault := record.Faultf(record.BadData, "", "is %s that does not fit the Avro schema's %s", found, s.describe())
	if slices.Contains([]string{"null", "empty"}, found) {
		fault.Message = "is " + found + ", but the Avro schema needs " + s.describe()
	}
	return fault
}
