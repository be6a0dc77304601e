package avro

import (
	"fmt"
	"slices"

	"github.com/connectlint/connectlint/analyzer/record"
)

// Chosen is a union's value.
type Chosen struct {
	Branch int
	Value  any
}

const (
	maxDepth = 500
	// Nulls and empty records take no bytes, so the input's size alone does not bound the work.
	spareValues   = 100_000
	valuesPerByte = 8
)

var errTooLarge = fmt.Errorf("the Avro data nests over %d deep or holds far more values than bytes, so the outcome is %w", maxDepth, record.ErrUnknown)

// budget bounds a walk over data.
type budget struct{ depth, values int }

func (b *budget) enter() bool {
	b.depth++
	b.values--
	return b.depth <= maxDepth && b.values >= 0
}

func (b *budget) leave() { b.depth-- }

// Reader is Java's GenericDatumReader. It is not safe for concurrent use.
type Reader struct {
	writer, reader *Schema
	resolver
	budget
	in input
}

// NewReader reads what was written with one schema into the shape of another, or of the same.
func NewReader(writer, reader *Schema) *Reader {
	return &Reader{writer: writer, reader: reader, resolver: newResolver(reader)}
}

// Read decodes one value and returns the bytes after it. A record is a []any by field position, an
// enum its symbol, a map a *record.Map and a union a Chosen. The value may point into the bytes.
// The error is a *record.Fault where Java throws, and otherwise wraps record.ErrUnknown.
func (d *Reader) Read(bytes []byte) (value any, rest []byte, err error) {
	d.in, d.budget = bytes, budget{values: spareValues + valuesPerByte*len(bytes)}
	value, err = d.read(d.writer, d.reader)
	return value, d.in, record.Located(err)
}

func (d *Reader) read(w, r *Schema) (any, error) {
	defer d.leave()
	switch {
	case !d.enter():
		return nil, errTooLarge
	case w.Type == Union:
		return d.readUnion(w, r)
	case r.Type == Union:
		branch := d.branchFor(w, r)
		if branch < 0 {
			return nil, changedType(w, r)
		}
		return d.readBranch(w, r, branch)
	case w != r && !d.reads(w, r):
		return nil, changedType(w, r)
	}
	switch w.Type {
	case Record:
		return d.readRecord(w, r)
	case Enum:
		index, err := d.in.choice(len(w.Symbols), "symbols")
		if err != nil {
			return nil, err
		}
		return symbolIn(r, w.Symbols[index])
	case Array:
		return d.readArray(w.Element, r.Element)
	case Map:
		return d.readMap(w.Element, r.Element)
	}
	value, err := d.in.scalar(w)
	return promote(value, r.Type), err
}

func (d *Reader) readUnion(w, r *Schema) (any, error) {
	branch, err := d.in.choice(len(w.Branches), "branches")
	switch {
	case err != nil:
		return nil, err
	case w == r || d.equivalent(w, r):
		return d.readBranch(w.Branches[branch], r, branch)
	}
	return d.read(w.Branches[branch], r)
}

func (d *Reader) readBranch(w, union *Schema, branch int) (any, error) {
	value, err := d.read(w, union.Branches[branch])
	return Chosen{branch, value}, err
}

func (d *Reader) readRecord(w, r *Schema) (any, error) {
	plan := d.planFor(w, r)
	values := make([]any, len(r.Fields))
	for _, index := range plan.added {
		field := &r.Fields[index]
		if !field.HasDefault {
			return nil, addedWithoutDefault(field)
		}
		var err error
		if values[index], err = d.defaultOf(field); err != nil {
			return nil, err
		}
	}
	for i, target := range plan.targets {
		field := &w.Fields[i]
		var err error
		if target < 0 {
			err = d.skip(field.Schema)
		} else {
			values[target], err = d.read(field.Schema, r.Fields[target].Schema)
		}
		if err != nil {
			return nil, record.Within(field.Name, err)
		}
	}
	return values, nil
}

func (d *Reader) eachItem(readItem func() error) error {
	for position := 0; ; {
		count, err := d.in.blockCount()
		if count == 0 || err != nil {
			return err
		}
		for range count {
			if err := readItem(); err != nil {
				return record.WithinItem(position, err)
			}
			position++
		}
	}
}

func (d *Reader) readArray(w, r *Schema) (any, error) {
	items := []any{}
	err := d.eachItem(func() error {
		item, err := d.read(w, r)
		items = append(items, item)
		return err
	})
	return items, err
}

func (d *Reader) readMap(w, r *Schema) (any, error) {
	object, positions := &record.Map{}, map[string]int{}
	err := d.eachItem(func() error {
		bytes, err := d.in.bytes()
		if err != nil {
			return err
		}
		key := record.DecodeUTF8(bytes)
		position, repeated := positions[key]
		if !repeated {
			position, positions[key] = len(object.Entries), len(object.Entries)
			object.Entries = append(object.Entries, record.Entry{Key: key})
		}
		object.Entries[position].Value, err = d.read(w, r)
		return err
	})
	return object, err
}

func symbolIn(enum *Schema, symbol string) (any, error) {
	switch {
	case slices.Contains(enum.Symbols, symbol):
		return symbol, nil
	case enum.DefaultSymbol != "":
		return enum.DefaultSymbol, nil
	}
	return nil, removedSymbol(enum, symbol)
}

func promote(value any, to Type) any {
	switch value := value.(type) {
	case []byte:
		if to == String {
			return record.DecodeUTF8(value)
		}
	case int32:
		if to != Int {
			return promote(int64(value), to)
		}
	case int64:
		switch to {
		case Float:
			return float32(value)
		case Double:
			return float64(value)
		}
	case float32:
		if to == Double {
			return float64(value)
		}
	}
	return value
}

// Value turns a default, in the form that Encode takes, into the form that Read returns.
func (s *Schema) Value(written any) (any, error) {
	bytes, err := (&encoder{rawOnly: true}).run(s, written)
	if err != nil {
		return nil, err
	}
	value, _, err := NewReader(s, s).Read(bytes)
	return value, err
}

// Plain turns what Read returned into schemaless data that reads like GenericRecord.toString:
// records become maps, unions lose their tag, and bytes become a character each.
func (s *Schema) Plain(value any) any {
	switch value := value.(type) {
	case Chosen:
		return s.Branches[value.Branch].Plain(value.Value)
	case []byte:
		return Latin1(value)
	case *record.Map:
		object := &record.Map{Entries: slices.Clone(value.Entries), Linked: true}
		for i, entry := range value.Entries {
			object.Entries[i].Value = s.Element.Plain(entry.Value)
		}
		return object
	case []any:
		if s.Type == Record {
			object := &record.Map{Linked: true}
			for i, field := range s.Fields {
				object.Entries = append(object.Entries, record.Entry{Key: field.Name, Value: field.Schema.Plain(value[i])})
			}
			return object
		}
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = s.Element.Plain(item)
		}
		return items
	}
	return value
}
