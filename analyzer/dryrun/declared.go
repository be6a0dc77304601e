package dryrun

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/settings"
	"github.com/connectlint/connectlint/analyzer/transform"
)

// leaving stands in for an in-house transform: these parts of a record pass, and the others become unknown.
func leaving(parts []settings.Part) transform.Transform {
	return func(r *record.Record, _ *record.Notes) (bool, error) {
		if !slices.Contains(parts, settings.TopicPart) {
			r.Topic = record.Topic{Kind: record.UnknownTopic}
		}
		if !slices.Contains(parts, settings.KeyPart) {
			r.Key = record.Anything
		}
		if !slices.Contains(parts, settings.ValuePart) {
			r.Value = record.Anything
		}
		if !slices.Contains(parts, settings.HeadersPart) {
			r.Headers, r.MoreHeaders = nil, true
		}
		return true, nil
	}
}
