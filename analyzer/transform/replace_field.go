package transform

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// fieldList is a setting that lists fields.
type fieldList struct {
	key   string
	names []string
}

type replaceField struct {
	exclude, include, renamed fieldList
	newNames, oldNames        map[string]string
	// inRenames holds the old and the new names. Any other entry is copied with no look-up.
	inRenames []string
	nulls     nullPolicy
	plans     schemaCache[replacement]
}

// replacement is a new schema, and the position that each of its fields is read from.
type replacement struct {
	schema  *record.Schema
	sources []int
}

func newReplaceField(o *options) Transform {
	f := &replaceField{exclude: o.listOrFormer("exclude", "blacklist"), include: o.listOrFormer("include", "whitelist"), nulls: o.nullPolicy()}
	f.readRenames(o)
	edit := fieldEdit{side: o.side(), passesNull: true, onMap: f.onMap, onStruct: f.onStruct}
	if o.Config.Lacks(o.Prefix+"blacklist") && o.Config.Lacks(o.Prefix+"whitelist") {
		return edit.apply
	}
	ignoresFormerKeys := o.since(kafka, "4.0")
	return func(r *record.Record, notes *record.Notes) (bool, error) {
		if edit.side.of(r).Value != nil {
			ignoresFormerKeys.holds(r)
		}
		return edit.apply(r, notes)
	}
}

func (o *options) listOrFormer(key, former string) fieldList {
	if !o.has(key) && o.has(former) {
		key = former
	}
	return fieldList{key, o.list(key)}
}

func (f *replaceField) readRenames(o *options) {
	f.newNames, f.oldNames = map[string]string{}, map[string]string{}
	var renamed []string
	for _, item := range o.list("renames") {
		if parts := splitAsJava(item, ":"); len(parts) == 2 {
			f.newNames[parts[0]], renamed = parts[1], append(renamed, parts[0])
		} else {
			o.refuse("renames", `write "old:new"`, "%s is no renaming", connect.Quote(item))
		}
	}
	f.renamed = fieldList{"renames", inHashOrder(renamed, 0)}
	for _, old := range f.renamed.names {
		f.oldNames[f.newNames[old]] = old
		f.inRenames = append(f.inRenames, old, f.newNames[old])
	}
}

func (f *replaceField) keeps(name string) bool {
	return !slices.Contains(f.exclude.names, name) && (len(f.include.names) == 0 || slices.Contains(f.include.names, name))
}

func lookUpOrKeep(names map[string]string, name string) string {
	if other, found := names[name]; found {
		return other
	}
	return name
}

func (f *replaceField) rest(source record.Rest) record.Rest {
	if len(f.include.names) > 0 {
		return record.Rest{}
	}
	return source.Without(f.exclude.names...).Without(f.renamed.names...)
}

// mapEntries returns a map's entries in Java's order, and then the named ones that an open map may have.
func (f *replaceField) mapEntries(arena *record.Arena, source *record.Map, notes *record.Notes) []record.Entry {
	entries := arena.Ordered(source)
	var unlisted []string
	for _, list := range [...]fieldList{f.exclude, f.include, f.renamed} {
		for _, name := range list.names {
			if value := entryOf(source, name, list.key, notes); value != nil && source.Rest.Open && source.Index(name) < 0 && !slices.Contains(unlisted, name) {
				entries, unlisted = append(slices.Clip(entries), record.Entry{Key: name, Value: value, Maybe: true}), append(unlisted, name)
			}
		}
	}
	return entries
}

func (f *replaceField) onMap(r *record.Record, source *record.Map, notes *record.Notes) (*record.Map, error) {
	entries := f.mapEntries(r.Arena, source, notes)
	kept := r.Arena.NewMap(len(entries))
	kept.Rest, kept.Buckets = f.rest(source.Rest), record.BucketsFor(len(entries))
	for _, entry := range entries {
		name, err := entryName(&entry)
		if err != nil {
			return nil, err
		}
		if !f.keeps(name) {
			continue
		}
		if !slices.Contains(f.inRenames, name) {
			kept.Entries = append(kept.Entries, entry)
			continue
		}
		name = lookUpOrKeep(f.newNames, name)
		// Which of two entries ends up under one name depends on an order that unseen ones change.
		if source.Rest.Open && f.mayCollide(source, name) {
			entry.Value = blurred(entry.Value)
		}
		entry.Key = r.Arena.Name(name)
		putEntry(kept, entry)
	}
	return kept, nil
}

func (f *replaceField) mayCollide(source *record.Map, name string) bool {
	rivals := 0
	for _, old := range slices.Concat(f.renamed.names, []string{name}) {
		if _, presence := source.Lookup(old); presence != record.Absent && f.keeps(old) && lookUpOrKeep(f.newNames, old) == name {
			rivals++
		}
	}
	return rivals > 1
}

func (f *replaceField) onStruct(r *record.Record, source *record.Struct, notes *record.Notes) (*record.Struct, error) {
	for _, list := range [...]fieldList{f.exclude, f.include, f.renamed} {
		source = listing(source, list.names, list.key, notes)
	}
	plan, err := f.plans.get(source.Schema, f.plan)
	if err != nil {
		return nil, err
	}
	kept := r.Arena.NewStruct(plan.schema)
	for i, from := range plan.sources {
		if err := put(kept, i, f.nulls.read(source, from)); err != nil {
			return nil, err
		}
	}
	return kept, nil
}

func (f *replaceField) plan(source *record.Schema) (replacement, error) {
	plan := replacement{schema: copyBasics(source, record.StructType)}
	plan.schema.Rest = f.rest(source.Rest)
	for _, field := range source.Fields {
		if f.keeps(field.Name) {
			field.Name = lookUpOrKeep(f.newNames, field.Name)
			if err := addField(plan.schema, field, "renames"); err != nil {
				return plan, err
			}
		}
	}
	// Java finds each value by undoing the renaming, even for a field that had the new name all along.
	for _, field := range slices.Clone(plan.schema.Fields) {
		old := lookUpOrKeep(f.oldNames, field.Name)
		switch from := source.Index(old); {
		case from >= 0:
			plan.sources = append(plan.sources, from)
		case field.Maybe:
			plan.schema.Fields = slices.Delete(plan.schema.Fields, len(plan.sources), len(plan.sources)+1)
		default:
			fault := record.Faultf(record.MissingField, "renames", "there is no field %s, and there already is one named %s", connect.Quote(old), connect.Quote(field.Name))
			return plan, withFix(fault.At(old), `remove the renaming, or turn it round: it is "old:new"`)
		}
	}
	return plan, nil
}
