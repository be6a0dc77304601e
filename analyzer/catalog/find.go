package catalog

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/report"
)

// index holds the plugins of one kind.
type index struct {
	classes []string
	// byName has aliases as well as full names.
	byName map[string]func() *Plugin
}

var indexes = sync.OnceValue(func() map[Kind]index {
	return map[Kind]index{
		Connector: newIndex(Connector, "Connector"),
		Transform: newIndex(Transform, "Transformation"),
		Predicate: newIndex(Predicate, "Predicate"),
		Converter: newIndex(Converter, "Converter"),
	}
})

// newIndex gives each class the aliases of Kafka's PluginUtils.computeAliases, unless another plugin answers to them.
func newIndex(kind Kind, suffix string) index {
	byName := folder(string(kind))
	classes := slices.Sorted(maps.Keys(byName))
	owners := map[string][]string{}
	for _, class := range classes {
		simple := SimpleName(class)
		if slices.Contains(namesOfSeveralVendors, simple) {
			continue
		}
		owners[simple] = append(owners[simple], class)
		if pruned, ok := strings.CutSuffix(simple, suffix); ok && !slices.Contains(cloudNames, pruned) {
			owners[pruned] = append(owners[pruned], class)
		}
	}
	for alias, owner := range owners {
		if len(owner) == 1 {
			byName[alias] = byName[owner[0]]
		}
	}
	return index{classes, byName}
}

// namesOfSeveralVendors are also the simple names of classes outside the catalog, which have other keys.
var namesOfSeveralVendors = []string{
	"AvroConverter", "BigQuerySinkConnector", "ElasticsearchSinkConnector", "HttpSinkConnector",
	"IcebergSinkConnector", "JdbcSinkConnector", "JdbcSourceConnector", "JsonSchemaConverter",
	"ProtobufConverter", "S3SinkConnector",
}

// cloudNames are Confluent Cloud plugins that are spelled like the alias of a self-managed class.
var cloudNames = []string{"SnowflakeSink"}

// SimpleName returns a class without its package.
func SimpleName(class string) string {
	return class[strings.LastIndexByte(class, '.')+1:]
}

// Find returns the plugin with that full name or unambiguous alias, or nil. The name has no $Key or $Value.
// The result is shared and must not be changed.
func Find(kind Kind, class string) *Plugin {
	get := indexes()[kind].byName[class]
	if get == nil {
		return nil
	}
	plugin := get()
	if plugin.Variants && plugin.Class != class {
		return nil // Aliases come from the nested classes, which are all called Key or Value.
	}
	return plugin
}

// Classes returns the full names of the known plugins of a kind, sorted. Removed classes are among them.
func Classes(kind Kind) []string {
	return slices.Clone(indexes()[kind].classes)
}

// InKafkaPackage tells whether a class name could only be one of Kafka's own plugins, all of which the catalog has.
// If Find does not know such a name, Kafka has no such plugin of that kind.
func InKafkaPackage(class string) bool {
	rest, ok := strings.CutPrefix(class, "org.apache.kafka.connect.")
	if !ok || !strings.HasSuffix(rest, "Connector") {
		return ok
	}
	// Kafka's test connectors and some third parties' have subpackages of their own, such as tools and mongodb.
	return slices.ContainsFunc([]string{"file.", "mirror.", "FileStream", "Mirror"}, func(mark string) bool {
		return strings.Contains(rest, mark)
	})
}

// Framework returns the keys that Connect itself reads from a connector's config.
// For an unknown direction these are a source's and a sink's.
func Framework(direction report.Direction) *Plugin {
	switch direction {
	case report.Source:
		return shared("framework-source")
	case report.Sink:
		return shared("framework-sink")
	default:
		return shared("framework-either")
	}
}

// Worker returns the keys of a worker, distributed or standalone.
func Worker() *Plugin {
	return shared("worker")
}

// Client returns the keys of Kafka's "producer", "consumer" or "admin" client, or nil for another name.
func Client(name string) *Plugin {
	return shared(name + "-client")
}
