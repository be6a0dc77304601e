package transform

import "github.com/connectlint/connectlint/analyzer/record"

// newTombstoneHandler is Confluent's TombstoneHandler, as its documentation describes it. A value
// that only may be null goes on as one that is not.
func newTombstoneHandler(o *options) Transform {
	fails := o.value("behavior").Is("fail")
	return func(r *record.Record, _ *record.Notes) (bool, error) {
		if unknown, _ := r.Value.Value.(*record.Unknown); unknown != nil {
			survivor := *unknown
			survivor.NotNull, r.Value.Value = true, &survivor
		}
		if r.Value.Value == nil && fails {
			fault := record.Faultf(record.NullData, "behavior", "the record is a tombstone")
			fault.Fix = `set "behavior" to "ignore" to drop it`
			return false, fault
		}
		return r.Value.Value != nil, nil
	}
}
