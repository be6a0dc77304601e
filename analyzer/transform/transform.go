// Package transform does what Kafka Connect's transforms and predicates do, with a file for each.
// The same code runs samples and probes, so every plugin handles unknown values.
package transform

import (
	"fmt"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/record"
)

// Transform changes the record that it is given, and tells whether to keep it. It replaces the
// record's parts and never changes what they point to. Its error is a *record.Fault where Java
// throws, and otherwise wraps record.ErrUnknown. It is not safe for concurrent use.
type Transform func(r *record.Record, notes *record.Notes) (keep bool, err error)

// Predicate tests a record. Its error wraps record.ErrUnknown.
type Predicate func(r *record.Record) (bool, error)

// New configures a transform. Its error is a *record.Fault where configure() throws, and wraps
// record.ErrUnknown for a class that we do not model or a setting that is unknown.
func New(component *connect.Component, schemas *convert.Schemas) (Transform, error) {
	if component.Plugin != nil {
		if build := builderOf(component.Plugin.Class); build != nil {
			return build(component, schemas)
		}
	}
	return nil, notModelled(component)
}

// NewPredicate configures a predicate, with the same errors as New.
func NewPredicate(component *connect.Component) (Predicate, error) {
	if component.Plugin != nil {
		if build := predicates[component.Plugin.Class]; build != nil {
			return configure(component, build)
		}
	}
	return nil, notModelled(component)
}

func notModelled(component *connect.Component) error {
	return fmt.Errorf("what %s does is %w", connect.Quote(component.ShortClass()), record.ErrUnknown)
}

type builder func(*connect.Component, *convert.Schemas) (Transform, error)

func builderOf(class string) builder {
	for _, family := range []map[string]builder{kafkaTransforms, debeziumTransforms, vendorTransforms} {
		if build := family[class]; build != nil {
			return build
		}
	}
	return nil
}
