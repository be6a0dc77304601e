package transform

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/record"
)

func newInsertHeader(o *options) Transform {
	header := record.Header{Name: o.text("header"), Data: record.ParseText(o.text("value.literal"))}
	return func(r *record.Record, _ *record.Notes) (bool, error) {
		r.Headers = append(slices.Clip(r.Headers), header)
		return true, nil
	}
}
