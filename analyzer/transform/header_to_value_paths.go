package transform

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// rootName is what ConnectRecordUtil calls the value itself. A nested field of that name is taken for it.
const rootName = "payload"

// headerEntry is ConnectRecordUtil.NewEntry.
type headerEntry struct {
	path []string
	name string
	record.Data
	maybe bool
}

type headerEntries []headerEntry

// nameIn returns the field that the entry adds to the struct of this name and depth.
func (e headerEntry) nameIn(parent string, depth int) (string, bool) {
	if len(e.path) == depth+1 && e.path[max(depth-1, 0)] == parent {
		return e.path[depth], true
	}
	return e.path[0], len(e.path) == 1 && parent == rootName
}

// descend tells whether a field is rebuilt. Debezium looks for its name anywhere in a path.
func (entries headerEntries) descend(field string) bool {
	return slices.ContainsFunc(entries, func(e headerEntry) bool { return strings.Contains(e.name, field+".") })
}

func (entries headerEntries) needParents(root *record.Schema) bool {
	return slices.ContainsFunc(entries, func(e headerEntry) bool {
		schema, presence := root, record.Present
		for i := 0; i < len(e.path)-1 && presence == record.Present; i++ {
			schema, presence = schema.Lookup(e.path[i])
		}
		return presence == record.Absent
	})
}

// newParents lists the structs that paths lead through and the schema lacks.
func (entries headerEntries) newParents(name string, old *record.Schema, depth int) (parents []string) {
	for _, e := range entries {
		if depth < len(e.path)-1 && (depth == 0 || e.path[depth-1] == name) && old.Index(e.path[depth]) < 0 && !slices.Contains(parents, e.path[depth]) {
			parents = append(parents, e.path[depth])
		}
	}
	return parents
}

func (entries headerEntries) schema(name string, old *record.Schema, depth int) (*record.Schema, error) {
	if old.Type == record.UnknownType {
		return old, nil
	}
	if old.Type != record.StructType {
		return nil, record.Faultf(record.NoFields, "fields", "field %s is no struct", connect.Quote(name)).At(name)
	}
	schema := copyBasics(old, record.StructType)
	schema.Fields = slices.Clone(old.Fields)
	for i, field := range old.Fields {
		if !entries.descend(field.Name) || field.Schema.Type.IsPrimitive() && !entries.leadThrough(name, field.Name, depth) {
			continue
		}
		var err error
		if schema.Fields[i].Schema, err = entries.schema(field.Name, field.Schema, depth+1); err != nil {
			return nil, err
		}
	}
	for _, e := range entries {
		if field, adds := e.nameIn(name, depth); adds && schema.Index(field) < 0 {
			if err := addField(schema, record.Field{Name: field, Schema: e.Schema, Maybe: e.maybe}, "fields"); err != nil {
				return nil, err
			}
		}
	}
	for _, parent := range entries.newParents(name, old, depth) {
		if err := entries.addParent(schema, parent, depth); err != nil {
			return nil, err
		}
	}
	return schema, nil
}

func (entries headerEntries) leadThrough(parent, field string, depth int) bool {
	return slices.ContainsFunc(entries, func(e headerEntry) bool {
		return depth < len(e.path)-1 && e.path[depth] == field && (depth == 0 || e.path[depth-1] == parent)
	})
}

// childrenOf lists what goes into a new parent. Below the top, Debezium leaves the parent empty.
func (entries headerEntries) childrenOf(parent string, depth int) headerEntries {
	return slices.DeleteFunc(slices.Clone(entries), func(e headerEntry) bool { return depth > 0 || len(e.path) < 2 || e.path[0] != parent })
}

func (entries headerEntries) addParent(schema *record.Schema, name string, depth int) error {
	parent := &record.Schema{Type: record.StructType, Optional: true}
	// An open struct may have the parent already, with fields of its own.
	_, presence := schema.Lookup(name)
	parent.Rest.Open = presence == record.Possible
	for _, e := range entries.childrenOf(name, depth) {
		if err := addField(parent, record.Field{Name: e.path[1], Schema: e.Schema, Maybe: e.maybe}, "fields"); err != nil {
			return err
		}
	}
	return addField(schema, record.Field{Name: name, Schema: parent}, "fields")
}

func (entries headerEntries) fill(name string, old *record.Struct, schema *record.Schema, depth int) (*record.Struct, error) {
	value := record.NewStruct(schema)
	for i, field := range old.Schema.Fields {
		if value.Values[i] = old.At(i); value.Values[i] == nil || !entries.descend(field.Name) {
			continue
		}
		nested, err := entries.fillNested(field, value.Values[i], schema.Fields[i].Schema, depth+1)
		if err == nil {
			err = putField(value, field.Name, nested, "fields")
		}
		if err != nil {
			return nil, err
		}
	}
	for _, e := range entries {
		if field, adds := e.nameIn(name, depth); adds {
			if err := putField(value, field, e.Value, "fields"); err != nil {
				return nil, err
			}
		}
	}
	return value, entries.fillParents(name, old.Schema, value, depth)
}

func (entries headerEntries) fillNested(field record.Field, value any, schema *record.Schema, depth int) (any, error) {
	if data := (record.Data{Schema: field.Schema, Value: value}); mayBeNull(data) || isUnknown(value) && schema.Type == record.UnknownType {
		return value, nil
	}
	nested, err := rowIn(record.Data{Schema: field.Schema, Value: value}, field.Name)
	if err != nil {
		return nil, err
	}
	return entries.fill(field.Name, nested, schema, depth)
}

func (entries headerEntries) fillParents(name string, old *record.Schema, value *record.Struct, depth int) error {
	for _, parentName := range entries.newParents(name, old, depth) {
		index := value.Schema.Index(parentName)
		if index < 0 {
			continue
		}
		parent := record.NewStruct(value.Schema.Fields[index].Schema)
		for _, e := range entries.childrenOf(parentName, depth) {
			if err := putField(parent, e.path[1], e.Value, "fields"); err != nil {
				return err
			}
		}
		if err := putField(value, parentName, parent, "fields"); err != nil {
			return err
		}
	}
	return nil
}
