package discover

import (
	"bytes"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

const jsonConverter = "org.apache.kafka.connect.json.JsonConverter"

// manifestMarks are words of which a YAML file has one if it holds a worker or a topic.
var manifestMarks = []string{"KafkaConnect", "KafkaTopic", "KafkaMirrorMaker2", "CONNECT_", "_STORAGE_TOPIC"}

// mayHoldSurroundings is the quick test for workers and topics.
func mayHoldSurroundings(name string, data []byte) bool {
	if !isNamedYAML(name) {
		return bytes.Contains(data, []byte(connect.ValueConverterKey))
	}
	return slices.ContainsFunc(manifestMarks, func(mark string) bool { return bytes.Contains(data, []byte(mark)) })
}

func isNamedYAML(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, ".yaml") || strings.Contains(name, ".yml")
}

// namesWorker tells whether a text that does not parse was plainly meant to be a worker.
func namesWorker(text string) bool {
	return strings.Contains(text, "CONNECT_BOOTSTRAP_SERVERS") || strings.Contains(strings.ReplaceAll(text, "\r", ""), "\nkind: KafkaConnect\n")
}

// workers recognises those in a root that holds no connector.
func (p place) workers(root *document.Node) []*connect.Worker {
	switch {
	case p.doc.Syntax == document.Properties:
		return p.propertiesWorker(root)
	case isResource(root):
		return eachOf(resourcesIn(root), p.strimziWorker)
	case p.doc.Syntax == document.YAML:
		return p.composeWorkers(root)
	}
	return nil
}

func (p place) propertiesWorker(root *document.Node) []*connect.Worker {
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return root.Entry(key) != nil })
	}
	// Debezium's embedded engine, MirrorMaker's own launcher and pieces of a connector name converters too.
	isOther := has("offset.storage", "clusters", connect.NameKey, connect.TopicsKey, connect.TasksKey)
	isWorker := has(connect.StorageKeys...) || has(connect.OffsetFileKey, "plugin.path", connect.ProvidersKey, connect.BrokersKey)
	if !has(connect.ValueConverterKey) || !p.declaredWorker && (isOther || !isWorker) {
		return nil
	}
	// With no brokers it is a fragment, which a tool or a hosted service completes.
	config, _ := p.configOf(outline{config: root, partial: !p.declaredWorker && !has(connect.BrokersKey)})
	span := root.Entries[0].KeySpan
	return []*connect.Worker{{Dialect: connect.PropertiesFile, Name: connect.Stem(span.File.Path), Span: span, Config: config}}
}

// withDefaults adds what an operator or an image sets when the file does not, as pairs of a key and a value.
func withDefaults(config *connect.Config, at document.Span, defaults [][2]string) *connect.Config {
	var all []connect.Setting
	for _, setting := range config.Settings {
		all = append(all, *setting)
	}
	for _, pair := range defaults {
		if config.Lacks(pair[0]) {
			all = append(all, connect.Setting{Key: pair[0], Spelling: at.Text(), Value: pair[1], Implied: true, Default: true, KeySpan: at, ValueSpan: at})
		}
	}
	return connect.NewConfig(all, config.Partial)
}
