package transform

import (
	"errors"
	"fmt"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/record"
)

// TigerGraph's transforms have no public source. docs/avro.md lists what we assume of them.

func newTigerGraphWithRegistry(component *connect.Component, schemas *convert.Schemas) (Transform, error) {
	if err := convert.RequireRegistryURL(component); err != nil {
		return nil, err
	}
	return newTigerGraph(component, convert.NewAvroJSON(schemas).FromRegistry)
}

func newTigerGraphWithoutRegistry(component *connect.Component, schemas *convert.Schemas) (Transform, error) {
	return newTigerGraph(component, convert.NewAvroJSON(schemas).FromPlain)
}

func newTigerGraph(component *connect.Component, toJSON func([]byte) ([]byte, error)) (Transform, error) {
	tolerance := component.Get(connect.ToleranceKey)
	if !tolerance.Unknown && !tolerance.Is("none", "all") {
		return nil, record.Faultf(record.BadConfig, connect.ToleranceKey, "its errors.tolerance is neither none nor all")
	}
	return func(r *record.Record, notes *record.Notes) (bool, error) {
		value, err := tigerGraphValue(r.Value.Value, toJSON)
		fault, malformed := errors.AsType[*record.Fault](err)
		switch {
		case err == nil:
			r.Value.Value = value
			r.MoreHeaders = r.MoreHeaders || record.HasUnknown(value) && !tolerance.Is("none")
		case malformed && tolerance.Unknown:
			return false, fmt.Errorf("its errors.tolerance is %w", record.ErrUnknown)
		case malformed && tolerance.Is("all"):
			cause := record.Data{Schema: record.Required(record.String), Value: fault.Error()}
			r.Headers = append(slices.Clip(r.Headers), record.Header{Name: "error", Data: cause})
			notes.Tolerate(fault)
		default:
			return false, err
		}
		return true, nil
	}, nil
}

func tigerGraphValue(value any, toJSON func([]byte) ([]byte, error)) (any, error) {
	switch value := value.(type) {
	case nil:
		return nil, nil
	case []byte:
		return toJSON(value)
	case *record.Unknown:
		if value.Type == record.Bytes || value.Type == record.UnknownType {
			return &record.Unknown{Type: value.Type, NotNull: value.NotNull, MaybeSchemaless: value.MaybeSchemaless}, nil
		}
	}
	return nil, fmt.Errorf("what TigerGraph's transform does with anything but bytes is %w", record.ErrUnknown)
}
