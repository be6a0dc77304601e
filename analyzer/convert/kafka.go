package convert

import (
	"fmt"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

var kafkaConverters = map[string]builder{
	"org.apache.kafka.connect.json.JsonConverter":            newJSONConverter,
	"org.apache.kafka.connect.storage.StringConverter":       newStringConverter,
	"org.apache.kafka.connect.storage.SimpleHeaderConverter": stateless(simpleHeaderConverter{}),
	"org.apache.kafka.connect.converters.ByteArrayConverter": stateless(byteArrayConverter{}),
	"org.apache.kafka.connect.converters.BooleanConverter":   stateless(fixedConverter[bool]{record.RawBytes}),
	"org.apache.kafka.connect.converters.ShortConverter":     stateless(fixedConverter[int16]{record.TwoByteNumber}),
	"org.apache.kafka.connect.converters.IntegerConverter":   stateless(fixedConverter[int32]{record.FourByteNumber}),
	"org.apache.kafka.connect.converters.LongConverter":      stateless(fixedConverter[int64]{record.EightByteNumber}),
	"org.apache.kafka.connect.converters.FloatConverter":     stateless(fixedConverter[float32]{record.FourByteNumber}),
	"org.apache.kafka.connect.converters.DoubleConverter":    stateless(fixedConverter[float64]{record.EightByteNumber}),
}

func stateless(converter Converter) builder {
	return func(*connect.Component, *Schemas) (Converter, error) { return converter, nil }
}

func unknownKey(component *connect.Component, key string) error {
	return fmt.Errorf("%s%s is %w", component.Prefix, key, record.ErrUnknown)
}

// badValue is a fault in a record that no setting is to blame for.
func badValue(format string, args ...any) *record.Fault {
	return record.Faultf(record.BadData, "", format, args...)
}

// orNil keeps a nil fault from becoming an error that is not nil.
func orNil(fault *record.Fault) error {
	if fault == nil {
		return nil
	}
	return fault
}
