package transform

import (
	"github.com/connectlint/connectlint/analyzer/record"
)

// editEntries copies a schemaless map and replaces the named entries. Java puts a null for one that is missing.
func editEntries(r *record.Record, source *record.Map, names []string, key string, notes *record.Notes, edit func(name string, value any) (any, error)) (*record.Map, error) {
	edited := r.Arena.Copy(source, len(names))
	for _, name := range names {
		before := entryOf(source, name, key, notes)
		after, err := edit(name, before)
		if err != nil {
			return nil, inField(r, err, key, name, record.Data{Value: before})
		}
		edited.Put(name, after)
	}
	return edited, nil
}

// putEntry is Map.put for an entry that may not exist, and so may leave an older value in place.
// Its key is a string.
func putEntry(into *record.Map, entry record.Entry) {
	switch index := into.Index(entry.Key.(string)); {
	case index < 0:
		into.Entries = append(into.Entries, entry)
	case entry.Maybe:
		into.Entries[index] = record.Entry{Key: entry.Key, Value: blurred(entry.Value), Maybe: into.Entries[index].Maybe}
	default:
		into.Entries[index] = entry
	}
}

// blurred stands for a value or any other, and so keeps only the column that it may carry.
func blurred(value any) *record.Unknown {
	if unknown, isUnknown := value.(*record.Unknown); isUnknown {
		return &record.Unknown{Column: unknown.Column}
	}
	return &record.Unknown{}
}

// inHashOrder returns names as a HashMap with so many buckets at first iterates over them.
func inHashOrder(names []string, buckets int) (ordered []string) {
	table := record.Map{Buckets: buckets}
	for _, name := range names {
		table.Put(name, nil)
	}
	for _, entry := range table.Ordered() {
		ordered = append(ordered, entry.Key.(string))
	}
	return ordered
}
