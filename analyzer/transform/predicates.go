package transform

import (
	"fmt"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

func newTopicNameMatches(o *options) Predicate {
	pattern := o.pattern("pattern")
	matches := perTopic(func(topic record.Topic) (bool, error) { return matchesTopic(pattern, topic) })
	return func(r *record.Record) (bool, error) { return matches(r.Topic) }
}

func newHasHeaderKey(o *options) Predicate {
	name := o.text("name")
	return func(r *record.Record) (bool, error) {
		found := slices.ContainsFunc(r.Headers, func(header record.Header) bool { return header.Name == name })
		if !found && r.MoreHeaders {
			return false, fmt.Errorf("whether the record has a header %s is %w", connect.Quote(name), record.ErrUnknown)
		}
		return found, nil
	}
}

func newRecordIsTombstone(*options) Predicate {
	return func(r *record.Record) (bool, error) {
		if mayBeNull(r.Value) {
			return false, fmt.Errorf("whether the value is null is %w", record.ErrUnknown)
		}
		return r.Value.Value == nil, nil
	}
}
