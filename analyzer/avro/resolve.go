package avro

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/connectlint/connectlint/analyzer/record"
)

// pair is a writer's schema and a reader's.
type pair [2]*Schema

// resolver is Java's Resolver: it matches the parts of a writer's schema with a reader's.
type resolver struct {
	// renamed maps each alias in the reader's schema to its type's name.
	renamed  map[string]string
	plans    map[pair]*recordPlan
	defaults map[*Field]any
	equal    map[pair]bool
}

type recordPlan struct {
	// targets holds the reader's position of each field written, or -1 for one that it drops.
	targets []int
	// added are the reader's fields that were not written.
	added []int
}

func newResolver(reader *Schema) resolver {
	v := resolver{renamed: map[string]string{}, plans: map[pair]*recordPlan{}, defaults: map[*Field]any{}, equal: map[pair]bool{}}
	v.collectAliases(reader, map[*Schema]bool{})
	return v
}

func (v *resolver) collectAliases(s *Schema, seen map[*Schema]bool) {
	if s == nil || seen[s] {
		return
	}
	seen[s] = true
	for _, alias := range s.Aliases {
		v.renamed[alias] = s.Name
	}
	v.collectAliases(s.Element, seen)
	for _, branch := range s.Branches {
		v.collectAliases(branch, seen)
	}
	for _, field := range s.Fields {
		v.collectAliases(field.Schema, seen)
	}
}

func (v *resolver) nameOf(w *Schema) string { return cmp.Or(v.renamed[w.Name], w.Name) }

func (v *resolver) sameShortName(w, r *Schema) bool {
	_, name := SplitName(v.nameOf(w))
	return name == r.ShortName()
}

// equivalent is WriterUnion.unionEquiv. Two such unions match by position, whatever their namespaces.
func (v *resolver) equivalent(w, r *Schema) bool {
	equal, known := v.equal[pair{w, r}]
	if !known {
		v.equal[pair{w, r}] = true // For a record that contains itself.
		equal = w.Type == r.Type && v.sameShortName(w, r) && w.Size == r.Size && slices.Equal(w.Symbols, r.Symbols) &&
			(w.Element == nil || v.equivalent(w.Element, r.Element)) && slices.EqualFunc(w.Branches, r.Branches, v.equivalent) &&
			(w.Type != Record || v.equivalentFields(w, r))
		v.equal[pair{w, r}] = equal
	}
	return equal
}

func (v *resolver) equivalentFields(w, r *Schema) bool {
	for i, target := range v.planFor(w, r).targets {
		if target != i || !v.equivalent(w.Fields[i].Schema, r.Fields[i].Schema) {
			return false
		}
	}
	return len(w.Fields) == len(r.Fields)
}

// reads tells whether two types match, whatever they hold. Java ignores a record's name here.
func (v *resolver) reads(w, r *Schema) bool {
	switch {
	case w.Type != r.Type:
		return promotes(w.Type, r.Type)
	case w.Type == Enum, w.Type == Fixed:
		return v.sameShortName(w, r) && w.Size == r.Size
	}
	return true
}

func promotes(from, to Type) bool {
	switch to {
	case Long:
		return from == Int
	case Float:
		return from == Int || from == Long
	case Double:
		return from == Int || from == Long || from == Float
	case Bytes:
		return from == String
	case String:
		return from == Bytes
	}
	return false
}

// branchFor is ReaderUnion.firstMatchingBranch: the same type and name, else a record of the same
// shape, else a wider type, else -1.
func (v *resolver) branchFor(w, union *Schema) int {
	sameShape := -1
	for i, branch := range union.Branches {
		switch {
		case branch.Type != w.Type:
		case v.nameOf(w) == branch.Name:
			return i
		case w.Type == Record && v.fitsShape(w, branch) && (sameShape < 0 || v.sameShortName(w, branch)):
			sameShape = i
		}
	}
	if sameShape >= 0 {
		return sameShape
	}
	return slices.IndexFunc(union.Branches, func(branch *Schema) bool { return promotes(w.Type, branch.Type) })
}

// fitsShape looks at a record's own fields only, as Java does.
func (v *resolver) fitsShape(w, r *Schema) bool {
	plan := v.planFor(w, r)
	for i, target := range plan.targets {
		if written := w.Fields[i].Schema; target >= 0 && written.Type != Union && !v.mayRead(written, r.Fields[target].Schema) {
			return false
		}
	}
	return !slices.ContainsFunc(plan.added, func(index int) bool { return !r.Fields[index].HasDefault })
}

func (v *resolver) mayRead(w, r *Schema) bool {
	return v.reads(w, r) || slices.ContainsFunc(r.Branches, func(branch *Schema) bool { return v.reads(w, branch) })
}

func (v *resolver) planFor(w, r *Schema) *recordPlan {
	if plan := v.plans[pair{w, r}]; plan != nil {
		return plan
	}
	positions := make(map[string]int, len(r.Fields))
	for i, field := range r.Fields {
		positions[field.Name] = i + 1
	}
	for i, field := range r.Fields {
		for _, alias := range field.Aliases {
			if w != r && v.nameOf(w) == r.Name {
				positions[alias] = i + 1
			}
		}
	}
	plan, written := &recordPlan{}, make([]bool, len(r.Fields)+1)
	for _, field := range w.Fields {
		plan.targets = append(plan.targets, positions[field.Name]-1)
		written[positions[field.Name]] = true
	}
	for i := range r.Fields {
		if !written[i+1] {
			plan.added = append(plan.added, i)
		}
	}
	v.plans[pair{w, r}] = plan
	return plan
}

func (v *resolver) defaultOf(field *Field) (any, error) {
	value, known := v.defaults[field]
	if !known {
		var err error
		if value, err = field.Schema.Value(field.Default); err != nil {
			return nil, fmt.Errorf("the default of field %q is %w", field.Name, record.ErrUnknown)
		}
		v.defaults[field] = value
	}
	return value, nil
}
