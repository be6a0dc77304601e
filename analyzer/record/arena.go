package record

import "strings"

// Arena is memory for the maps, structs and lists that are made for one record, which the next record uses again.
// Allocating them would otherwise be most of the work. A nil Arena allocates,
// so what it gives lasts.
type Arena struct {
	maps    slab[Map]
	entries slab[Entry]
	structs slab[Struct]
	values  slab[any]
	// names outlast a reset.
	names [1 << 10]any
}

// Reset ends the life of all that the arena gave out.
func (a *Arena) Reset() {
	if a != nil {
		a.maps, a.entries, a.structs, a.values = a.maps[:0], a.entries[:0], a.structs[:0], a.values[:0]
	}
}

// NewMap returns an empty map with room for so many entries.
func (a *Arena) NewMap(room int) *Map {
	if a == nil {
		return &Map{Entries: make([]Entry, 0, room)}
	}
	m := &a.maps.take(1)[0]
	*m = Map{Entries: a.entries.take(room)[:0]}
	return m
}

// NewList returns so many nulls.
func (a *Arena) NewList(count int) []any {
	if a == nil || count == 0 {
		return make([]any, count)
	}
	list := a.values.take(count)
	clear(list)
	return list
}

// NewStruct returns a struct whose fields are all null.
func (a *Arena) NewStruct(schema *Schema) *Struct {
	if a == nil {
		return NewStruct(schema)
	}
	s := &a.structs.take(1)[0]
	s.Schema, s.Values = schema, a.NewList(len(schema.Fields))
	return s
}

// Copy is new HashMap<>(source), with room for more entries.
func (a *Arena) Copy(source *Map, room int) *Map {
	copied := a.NewMap(len(source.Entries) + room)
	if copied.Rest = source.Rest; len(source.Entries) > 0 {
		copied.Buckets = BucketsFor(len(source.Entries)*4/3 + 1)
	}
	// Keys that share a bucket in a larger table shared one before, so they are in order already.
	if copied.Buckets < source.tableSize() {
		copied.Entries = source.appendOrdered(copied.Entries)
	} else {
		copied.Entries = append(copied.Entries, source.Entries...)
	}
	return copied
}

// Ordered returns a copy of a map's entries, in the order in which Java iterates over them.
func (a *Arena) Ordered(source *Map) []Entry {
	return source.appendOrdered(a.NewMap(len(source.Entries)).Entries)
}

// Name returns a string that is likely to recur, such as a map's key, as a value. That takes an
// allocation unless the name is still remembered.
func (a *Arena) Name(name string) any {
	if a == nil {
		return strings.Clone(name)
	}
	slot := &a.names[QuickHash(name)%uint(len(a.names))]
	if known, isString := (*slot).(string); !isString || known != name {
		*slot = strings.Clone(name) // A clone keeps no message alive, and lets the caller's stay on the stack.
	}
	return *slot
}

// QuickHash reads only a few bytes of a name, to find the few others that are worth comparing.
func QuickHash(name string) uint {
	if name == "" {
		return 0
	}
	size := uint(len(name))
	return size*131 + uint(name[0])*37 + uint(name[size/2])*11 + uint(name[size*3/4])*59 + uint(name[size-1])
}

// slab's length is the part that is in use.
type slab[T any] []T

// take returns items that may hold old values. A full slab is left to those who point into it.
func (s *slab[T]) take(count int) []T {
	if len(*s)+count > cap(*s) {
		*s = make([]T, 0, 2*cap(*s)+count)
	}
	start, end := len(*s), len(*s)+count
	*s = (*s)[:end]
	return (*s)[start:end:end]
}
