// Package convert does what Kafka Connect's converters do, with a file for each.
package convert

import (
	"fmt"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// Converter moves one part of a record to and from a topic. An error is a *record.Fault where Java
// throws, and otherwise wraps record.ErrUnknown. It is not safe for concurrent use.
type Converter interface {
	// Write is fromConnectData. It returns nil for null.
	Write(topic string, data record.Data) ([]byte, error)
	// Read is toConnectData. Null bytes are nil. The result may point into them.
	Read(topic string, bytes []byte) (record.Data, error)

	// WriteProbe is Write for data that may hold unknowns: it fails only if Write certainly does.
	WriteProbe(data record.Data) (record.Payload, error)
	// ReadProbe is Read for what another converter's WriteProbe gave. For record.UnknownFormat it
	// returns the non-null data that this converter typically makes.
	ReadProbe(payload record.Payload) (record.Data, error)
}

// UseArena lets a converter make the values that it reads in an arena, which may be nil.
func UseArena(converter Converter, arena *record.Arena) {
	if json, isJSON := converter.(*jsonConverter); isJSON {
		json.reader.arena = arena
	}
}

// New configures a key, value or header converter. Its error is a *record.Fault where configure()
// throws, and wraps record.ErrUnknown for a class that we do not model or a setting that is unknown.
func New(component *connect.Component, schemas *Schemas) (Converter, error) {
	if component.Plugin != nil {
		for _, family := range []map[string]builder{kafkaConverters, registryConverters} {
			if build := family[component.Plugin.Class]; build != nil {
				return build(component, schemas)
			}
		}
	}
	return nil, fmt.Errorf("what %s does is %w", connect.Quote(component.ShortClass()), record.ErrUnknown)
}

type builder func(*connect.Component, *Schemas) (Converter, error)
