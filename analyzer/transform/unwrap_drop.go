package transform

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

const dropHeaderKey = "drop.fields.header.name"

// fieldDropper removes the fields that a header lists from an unwrapped record.
type fieldDropper struct {
	header                string
	fromKey, onlyOptional bool
}

func (o *options) fieldDropper() fieldDropper {
	header := o.raw(dropHeaderKey)
	if connect.Trim(header) == "" {
		return fieldDropper{}
	}
	return fieldDropper{header, o.flag("drop.fields.from.key"), o.flag("drop.fields.keep.schema.compatible")}
}

func (d fieldDropper) drop(r *record.Record) error {
	if d.header == "" {
		return nil
	}
	names, err := d.listed(r)
	if err != nil || len(names) == 0 {
		return err
	}
	if d.fromKey && r.Key.Value != nil {
		if r.Key, err = d.without(r.Key, names); err != nil {
			return err
		}
	}
	r.Value, err = d.without(r.Value, names)
	return err
}

func (d fieldDropper) listed(r *record.Record) ([]string, error) {
	index := slices.IndexFunc(r.Headers, func(header record.Header) bool { return header.Name == d.header })
	switch {
	case index < 0 && r.MoreHeaders, index >= 0 && isUnknown(r.Headers[index].Value):
		return nil, cannotTell("the list in header " + connect.Quote(d.header))
	case index < 0 || r.Headers[index].Value == nil:
		return nil, nil
	}
	items, isList := r.Headers[index].Value.([]any)
	if !isList {
		return nil, record.Faultf(record.BadData, dropHeaderKey, "header %s is no list", connect.Quote(d.header))
	}
	names := make([]string, len(items))
	for i, item := range items {
		if names[i], _ = item.(string); names[i] == "" {
			return nil, cannotTell("the effect of an item that is no name in header " + connect.Quote(d.header))
		}
	}
	return names, nil
}

func (d fieldDropper) without(data record.Data, names []string) (record.Data, error) {
	if d.onlyOptional {
		if data.Schema == nil || data.Schema.Type != record.StructType && data.Schema.Type != record.UnknownType {
			return data, record.Faultf(record.NoSchema, dropHeaderKey, "there is no struct schema to find optional fields in")
		}
		names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			schema, presence := data.Schema.Lookup(name)
			return presence == record.Absent || !schema.Optional
		})
	}
	if len(names) == 0 {
		return data, nil
	}
	replace, err := delegate("ReplaceField", "exclude", strings.Join(names, ","))
	holder := record.Record{Value: data}
	if err == nil {
		_, err = replace(&holder, nil)
	}
	return holder.Value, err
}
