package transform

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/record"
)

func newDropHeaders(o *options) Transform {
	names := o.list("headers")
	named := func(header record.Header) bool { return slices.Contains(names, header.Name) }
	return func(r *record.Record, _ *record.Notes) (bool, error) {
		if slices.ContainsFunc(r.Headers, named) {
			r.Headers = slices.DeleteFunc(slices.Clone(r.Headers), named)
		}
		return true, nil
	}
}
