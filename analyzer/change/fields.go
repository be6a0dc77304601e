package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/record"
)

// leaf is a part of a key or a value that has no fields of its own.
type leaf struct {
	// path is empty for the whole.
	path string
	record.Data
}

const replaced = "masked or replaced"

// otherColumns stands for the fields of a row that no config names.
const otherColumns = "any other column"

// leavesOf leaves out a change event's metadata, which only a plugin's version can alter.
func leavesOf(data record.Data) (leaves []leaf) {
	var walk func(path string, data record.Data)
	walk = func(path string, data record.Data) {
		if kind := record.TypeOf(data.Value); kind != record.StructType && kind != record.MapType || isOpaque(data.Value) {
			leaves = append(leaves, leaf{path, data})
			return
		}
		for name, value := range flow.Fields(data.Value) {
			inner := record.Data{Value: value}
			if parent, isStruct := data.Value.(*record.Struct); isStruct {
				inner.Schema, _ = parent.Schema.Lookup(name)
			}
			if name != "source" && name != "transaction" || !flow.IsEnvelope(data.Value) {
				walk(strings.TrimPrefix(path+"."+name, "."), inner)
			}
		}
	}
	walk("", data)
	return leaves
}

func isOpaque(value any) bool {
	_, unknown := value.(*record.Unknown)
	return unknown
}

// column returns the source column whose content the leaf has, or "".
func (l leaf) column() string {
	if unknown, isUnknown := l.Value.(*record.Unknown); isUnknown {
		return unknown.Column
	}
	return ""
}

func (l leaf) kind() string {
	if l.Schema != nil && l.Schema.Type != record.UnknownType {
		return l.Schema.Kind()
	}
	return record.KindOf(l.Value)
}

// words describes a probe's leaf.
func (l leaf) words() string {
	kind, column := strings.TrimPrefix(l.kind(), record.UnknownType.String()), l.column()
	switch {
	case l.Value == nil:
		return "null"
	case column == "" && kind == "":
		return replaced
	case column == "":
		return kind
	case column == l.path || strings.HasSuffix(l.path, "."+column):
		return "as " + cmp.Or(kind, "it is")
	}
	return strings.TrimSuffix("the content of "+connect.Quote(column)+", as "+kind, ", as ")
}

// rowOf returns a change event's row, or any other value as it is.
func rowOf(data record.Data) record.Data {
	if flow.IsEnvelope(data.Value) {
		for _, name := range []string{"after", "before"} {
			if row, _ := flow.Lookup(data.Value, name); row != nil {
				return record.Data{Value: row}
			}
		}
	}
	return data
}

// isOpen tells whether a value passes on, at any depth, the columns that no config names.
func isOpen(value any) bool {
	value = rowOf(record.Data{Value: value}).Value
	switch value := value.(type) {
	case *record.Struct:
		if value.Schema.Rest.Open {
			return true
		}
	case *record.Map:
		if value.Rest.Open {
			return true
		}
	}
	for _, inner := range flow.Fields(value) {
		if isOpen(inner) {
			return true
		}
	}
	return false
}

// columnsIn returns the source columns whose content some data has.
func columnsIn(parts ...record.Data) (columns []string) {
	for _, part := range parts {
		for _, leaf := range leavesOf(part) {
			if column := leaf.column(); column != "" && !slices.Contains(columns, column) {
				columns = append(columns, column)
			}
		}
	}
	return columns
}

// keyWords describes a probe's key, or is "" if nothing is known of it.
func keyWords(r *record.Record) string {
	key, columns := r.Key.Value, columnsIn(r.Key)
	switch {
	case key == nil:
		return "null"
	case isOpen(key) && r.Key.Schema != nil && strings.HasSuffix(r.Key.Schema.Name, ".Key"):
		return "a struct of the primary key"
	case isOpen(key) || len(columns) == 0 && isOpaque(key):
		return ""
	case isOpaque(key):
		return "the value of " + connect.Quote(columns[0])
	case record.TypeOf(key).IsPrimitive():
		return "a constant"
	}
	var names []string
	for _, leaf := range leavesOf(r.Key) {
		names = append(names, leaf.path)
	}
	return "a struct of " + quoted(names)
}

// shapeWords describes a value as a whole, or is "" if nothing is known of it.
func shapeWords(r *record.Record) string {
	switch shape := flow.Shape(r.Value.Value); shape {
	case "envelope", "envelope as a map":
		return "a change event"
	case "row", "map":
		return "a plain row"
	case "unknown":
		if columns := columnsIn(r.Value); len(columns) > 0 {
			return "the content of " + connect.Quote(columns[0])
		}
		return ""
	case "null", "bytes":
		return shape
	default:
		return "one " + shape
	}
}
