package discover

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// isNestedConfig tells a connector's settings from a catalogue's entry and a worker's overrides.
func isNestedConfig(node *document.Node, isRoot bool) bool {
	if node.TextAt(connect.ClassKey) == "" || !isConnectorConfig(node, false) || hasWorkerKeys(node) {
		return false
	}
	listsMaps := func(entry document.Entry) bool {
		return entry.Key != connect.TransformsKey && entry.Key != connect.PredicatesKey && slices.ContainsFunc(entry.Value.Items, func(item *document.Node) bool { return item.Is(document.Map) })
	}
	// A program that embeds Debezium keeps its settings in such a file too, and has no use for these keys.
	isForConnect := !isRoot || firstEntry(node, []string{connect.NameKey, connect.TasksKey, connect.TopicsKey, connect.ValueConverterKey}) != nil
	return isForConnect && !slices.ContainsFunc(node.Entries, listsMaps)
}

func hasWorkerKeys(node *document.Node) bool {
	return firstEntry(node, []string{"offset.storage", "offset.storage.file.filename", "config.storage.topic", "status.storage.topic", "plugin.path", "rest.extension.classes"}) != nil
}

// describesConnectors recognises a REST response, an API's description and a JSON patch.
func describesConnectors(node *document.Node) bool {
	has := func(key string) bool { return node.Entry(key) != nil }
	return has("config") && node.Get("tasks").Is(document.List) || has("info") && (has("status") || has("openapi") || has("swagger")) ||
		has("$schema") && has("properties") || has("op") && has("path")
}

// isForAnotherProgram tells from a map's key, and the entry that leads to the map, that no connector is deployed from its value.
func isForAnotherProgram(outer *document.Entry, node *document.Node, key string) bool {
	underDebezium := outer != nil && outer.Key == "debezium"
	switch key {
	case "response", "responses", "status", "annotations", "patch", "patches", "patchesStrategicMerge", "patchesJson6902":
		return true
	case "source":
		// Debezium Server.
		return underDebezium || node.Get("sink", "type") != nil
	case "properties":
		// Spring's embedded Debezium.
		return underDebezium
	}
	return false
}
