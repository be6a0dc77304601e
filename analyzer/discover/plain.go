package discover

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// plainConnector recognises the forms that Connect itself reads: properties, a flat map and a REST body.
func (p place) plainConnector(node *document.Node) []connect.Definition {
	config := node.Get("config")
	switch {
	case isConnectorConfig(config, node.Entry(connect.NameKey) != nil):
		name := impliedSetting{connect.NameKey, node.Entry(connect.NameKey)}
		return p.define(outline{dialect: connect.RESTBody, node: node, config: config, implied: []impliedSetting{name}})
	case !isConnectorConfig(node, false):
		return nil
	case p.doc.Syntax == document.Properties:
		return p.define(outline{dialect: connect.PropertiesFile, node: node, config: node})
	}
	return p.define(outline{dialect: connect.FlatJSON, node: node, config: node})
}

// misnamedConfig says why a body with its settings under "Config" or "configs" is not read. It is no
// error, since a script may build the real body from it.
func misnamedConfig(node *document.Node) string {
	if len(node.Entries) != 2 || node.Entry(connect.NameKey) == nil || node.Entry("config") != nil {
		return ""
	}
	for _, entry := range node.Entries {
		if strings.HasPrefix(strings.ToLower(entry.Key), "co") && isConnectorConfig(entry.Value, false) {
			return `its settings are under ` + connect.Quote(entry.Key) + `, and Connect reads only "config"`
		}
	}
	return ""
}

// isConnectorConfig tells a connector's settings from their look-alikes. In a named body, a
// config that has lost its class still counts.
func isConnectorConfig(config *document.Node, inNamedBody bool) bool {
	if !config.Is(document.Map) {
		return false
	}
	// Debezium's embedded engine takes the same keys, and an offset store of its own.
	if config.Entry("offset.storage") != nil {
		return false
	}
	if class := config.Get(connect.ClassKey); class != nil {
		return class.Kind != document.Map && class.Kind != document.List && !isTypeName(class.Text)
	}
	if inNamedBody && config.Get(connect.TasksKey) != nil && !config.Get(connect.TasksKey).Is(document.Map) {
		return true
	}
	named := inNamedBody || config.Entry(connect.NameKey) != nil
	return named && slices.ContainsFunc(config.Entries, func(entry document.Entry) bool { return misnamesClass(entry, config) })
}

// isTypeName recognises a catalogue of keys, whose values are types such as STRING.
func isTypeName(value string) bool {
	return value == "STRING" || value == "string" || value == "CLASS"
}

// misnamesClass recognises a connector class under a key such as "class" or "connector_class".
func misnamesClass(entry document.Entry, config *document.Node) bool {
	key := strings.ToLower(entry.Key)
	if !strings.Contains(key, "clas") || len(key) > len(connect.ClassKey)+2 || catalog.Find(catalog.Connector, entry.Value.Text) == nil {
		return false
	}
	return slices.ContainsFunc([]string{connect.TasksKey, connect.TopicsKey, connect.ValueConverterKey, "topic.prefix"},
		func(companion string) bool { return config.Entry(companion) != nil })
}

// isManaged recognises Confluent Cloud's plugins, by their bare names or by its own keys.
func isManaged(config *connect.Config) bool {
	for _, key := range []string{"kafka.api.key", "kafka.auth.mode", "kafka.service.account.id", "confluent.connector.type"} {
		if config.Setting(key) != nil {
			return true
		}
	}
	class := config.Get(connect.ClassKey)
	if !class.Filled() || strings.Contains(class.Text, ".") {
		return false
	}
	hasFormat := config.Setting("input.data.format") != nil || config.Setting("output.data.format") != nil
	return hasFormat || !strings.HasSuffix(class.Text, "Connector") && catalog.Find(catalog.Connector, class.Text) == nil
}
