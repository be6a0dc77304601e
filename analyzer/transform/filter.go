package transform

import (
	"github.com/connectlint/connectlint/analyzer/record"
)

func newFilter(*options) Transform {
	return func(*record.Record, *record.Notes) (bool, error) { return false, nil }
}
