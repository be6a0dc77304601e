package transform

import (
	"fmt"
	"slices"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

var debeziumTransforms = map[string]builder{
	"io.debezium.transforms.ExtractNewRecordState":                     configured(newExtractNewRecordState),
	"io.debezium.connector.mongodb.transforms.ExtractNewDocumentState": configured(newExtractNewDocumentState),
	"io.debezium.transforms.ExtractChangedRecordState":                 configured(newExtractChangedRecordState),
	"io.debezium.transforms.ByLogicalTableRouter":                      configured(newLogicalRouter),
	"io.debezium.transforms.ToLogicalTopicRouter":                      configured(newLogicalRouter),
	"io.debezium.transforms.outbox.EventRouter":                        configured(newEventRouter),
	"io.debezium.transforms.HeaderToValue":                             configured(newHeaderToValue),
	"io.debezium.transforms.TimezoneConverter":                         configured(newTimezoneConverter),
	"io.debezium.transforms.partitions.PartitionRouting":               configured(newPartitionRouting),
}

const debezium = "Debezium"

// raw returns a setting as Debezium's Configuration reads it, which is untrimmed.
func (o *options) raw(key string) string {
	value := o.value(key)
	if value.Setting != nil {
		return value.Setting.Value
	}
	return value.Text
}

// rawList is Configuration.getList.
func (o *options) rawList(key string) []string {
	if !o.has(key) {
		return nil
	}
	items := splitAsJava(o.raw(key), ",")
	for i := range items {
		items[i] = connect.Trim(items[i])
	}
	return items
}

// retired reads a key that later versions ignore. Unless the version rules that out, setting it
// implies one that still reads it.
func (o *options) retired(key string) (connect.Value, change) {
	known := o.Plugin.Key(key)
	presence := o.Versions.Presence(known.Lifetime)
	if presence == connect.Present {
		return o.value(key), change{made: o.has(key)}
	}
	value := o.Get(key)
	switch {
	case presence == connect.Absent || value.Setting == nil && !value.Unknown:
		return connect.Value{Text: known.Default}, change{}
	case value.Unknown, len(known.Values) > 0 && !isChoice(known, value), known.Type == catalog.Boolean && !value.Is("true", "false"):
		o.giveUp("the effect of " + connect.Quote(o.Prefix+key))
	}
	return value, change{true, fmt.Sprintf("%s is older than %s", debezium, known.Removed)}
}

// giveUp leaves the plugin unknown, unless something is already wrong.
func (o *options) giveUp(what string) {
	if o.err == nil {
		o.err = cannotTell(what)
	}
}

func cannotTell(what string) error { return fmt.Errorf("%s is %w", what, record.ErrUnknown) }

// delegate configures one of Kafka's transforms for the value, as Debezium's call on them.
func delegate(name, key, value string) (Transform, error) {
	class := "org.apache.kafka.connect.transforms." + name
	plugin := catalog.Find(catalog.Transform, class)
	return kafkaTransforms[class](&connect.Component{
		Plugin: plugin, Variant: "Value", Versions: connect.Versions{Oldest: catalog.Newest(plugin.Product), Newest: catalog.Newest(plugin.Product)},
		Config: connect.NewConfig([]connect.Setting{{Key: key, Value: value}}, false),
	}, nil)
}

// firstSchemas is a cache keyed by equal schemas. Debezium keeps in one what it derived from the
// first record with such a schema, even where that depends on more than the schema.
type firstSchemas []struct{ input, derived *record.Schema }

func (c *firstSchemas) get(input *record.Schema, derive func() (*record.Schema, error)) (*record.Schema, error) {
	for _, entry := range *c {
		if entry.input == input || entry.input.Equal(input) {
			return entry.derived, nil
		}
	}
	derived, err := derive()
	if err == nil {
		if len(*c) == maxCachedSchemas {
			*c = slices.Delete(*c, 0, 1)
		}
		*c = append(*c, struct{ input, derived *record.Schema }{input, derived})
	}
	return derived, err
}
