package transform

import "github.com/connectlint/connectlint/analyzer/record"

// newDrop is Confluent's Drop, as its documentation describes it.
func newDrop(o *options) Transform {
	side, behavior := o.side(), o.value("schema.behavior")
	return func(r *record.Record, _ *record.Notes) (bool, error) {
		data := side.of(r)
		switch schema := data.Schema; {
		case behavior.Is("nullify"):
			data.Schema = nil
		case schema == nil || schema.Optional:
		case behavior.Is("validate"):
			fault := record.Faultf(record.BadData, "schema.behavior", "the %s's schema is not optional", side)
			fault.Fix = `use "force_optional" or "nullify"`
			return false, fault
		case behavior.Is("force_optional"):
			optional := *schema
			optional.Optional, data.Schema = true, &optional
		}
		data.Value = nil
		return true, nil
	}
}
