package avro

import (
	"fmt"

	"github.com/connectlint/connectlint/analyzer/record"
)

// CheckEvolution returns a *record.Fault for the first field at which some data written with the old
// schema cannot be read with the new one, or nil.
func CheckEvolution(old, updated *Schema) error {
	check := evolution{newResolver(updated), map[pair]bool{}}
	return record.Located(check.compare(old, updated))
}

type evolution struct {
	resolver
	seen map[pair]bool
}

func (e *evolution) compare(w, r *Schema) error {
	if e.seen[pair{w, r}] {
		return nil
	}
	e.seen[pair{w, r}] = true
	switch {
	case e.equivalent(w, r):
		return nil
	case w.Type == Union:
		return firstError(w.Branches, func(branch *Schema) error { return e.compare(branch, r) })
	case r.Type == Union && e.branchFor(w, r) >= 0:
		return e.compare(w, r.Branches[e.branchFor(w, r)])
	case !e.reads(w, r):
		return changedType(w, r)
	case w.Type == Record:
		return e.compareFields(w, r)
	case w.Element != nil:
		return record.Within("[]", e.compare(w.Element, r.Element))
	}
	return firstError(w.Symbols, func(symbol string) error {
		_, err := symbolIn(r, symbol)
		return err
	})
}

func (e *evolution) compareFields(w, r *Schema) error {
	plan := e.planFor(w, r)
	for _, index := range plan.added {
		if field := &r.Fields[index]; !field.HasDefault {
			return addedWithoutDefault(field)
		}
	}
	for i, target := range plan.targets {
		if target < 0 {
			continue
		}
		if err := e.compare(w.Fields[i].Schema, r.Fields[target].Schema); err != nil {
			return record.Within(w.Fields[i].Name, err)
		}
	}
	return nil
}

func firstError[T any](items []T, check func(T) error) error {
	for _, item := range items {
		if err := check(item); err != nil {
			return err
		}
	}
	return nil
}

func addedWithoutDefault(field *Field) error {
	fault := record.Faultf(record.MissingField, "", "is missing from data written with the old schema, and the new schema gives it no default")
	switch s := field.Schema; {
	case s.NullBranch() >= 0:
		fault.Fix = `add "default": null to the field`
	case s.Type == Union, s.Element != nil:
		fault.Fix = `add a "default" to the field`
	default:
		fault.Fix = fmt.Sprintf(`add a "default" to the field, or make it "type": ["null", %q], "default": null`, s.Label())
	}
	return fault.At(field.Name)
}

func changedType(w, r *Schema) error {
	fault := record.Faultf(record.BadData, "", "was written as %s, which the new schema cannot read as %s", w.describe(), r.describe())
	fault.Fix = fmt.Sprintf("keep %s among its types in the new schema, or add a new field with a default instead", w.Label())
	return fault
}

func removedSymbol(enum *Schema, symbol string) error {
	fault := record.Faultf(record.BadData, "", "was written with a symbol that enum %s lacks in the new schema", enum.Name)
	fault.Detail = fmt.Sprintf("%q", symbol)
	fault.Fix = `put the symbol back, or give the enum a "default"`
	return fault
}
