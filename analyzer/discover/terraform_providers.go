package discover

import (
	"cmp"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// provider says where a type of resource keeps a connector's name and settings.
type provider struct {
	resource string
	dialect  connect.Dialect
	name     string
	config   []string
	// managed marks a service with plugins and keys of its own.
	managed bool
}

const sensitiveConfig = "config_sensitive"

var providers = []provider{
	{resource: "aws_mskconnect_connector", dialect: connect.HostedTerraform, name: "name", config: []string{"connector_configuration"}},
	{resource: "awscc_kafkaconnect_connector", dialect: connect.HostedTerraform, name: "connector_name", config: []string{"connector_configuration"}},
	{resource: "aiven_kafka_connector", dialect: connect.HostedTerraform, name: "connector_name", config: []string{"config"}},
	{resource: "confluent_connector", dialect: connect.HostedTerraform, config: []string{"config_nonsensitive"}, managed: true},
	{resource: "kafka-connect_connector", dialect: connect.Terraform, name: "name", config: []string{"config"}},
	{resource: "conduktor_console_connector_v2", dialect: connect.Terraform, name: "name", config: []string{"spec", "config"}},
}

func (b terraformBlock) provider() *provider {
	for i := range providers {
		if b.Type == "resource" && len(b.Labels) == 2 && b.Labels[0] == providers[i].resource {
			return &providers[i]
		}
	}
	return nil
}

// resource reads one connector, however many count or for_each make of it.
func (f *terraformFolder) resource(block terraformBlock) []connect.Definition {
	provider := block.provider()
	if provider == nil {
		return nil
	}
	config, sensitive := block.tree.Get(provider.config...), block.tree.Get(sensitiveConfig)
	if config == nil {
		// An expression, or an override file, stands for the map.
		config = &document.Node{Kind: document.Unknown, Span: block.Span}
	}
	f.seen[config.Span] = config.Kind == document.Map
	if sensitive != nil {
		f.seen[sensitive.Span] = true
		config = document.Merge(config.Span, config, sensitive)
	}
	label := &document.Entry{Key: connect.NameKey, KeySpan: block.Span.FirstLine(), Value: &document.Node{Kind: document.Unknown, Text: block.Labels[1]}}
	definitions := f.define(terraformOutline(provider.dialect, block.tree, config, cmp.Or(block.tree.Entry(provider.name), label), false))
	for i := range definitions {
		definition := &definitions[i]
		definition.Managed = provider.managed
		for _, setting := range slices.Concat(definition.Config.Settings, definition.Config.Shadowed) {
			if sensitive.Entry(setting.Key) != nil {
				conceal(setting)
			}
		}
	}
	return definitions
}

// terraformOutline takes the name from outside the map only if the map has none. Providers leave a null out.
func terraformOutline(dialect connect.Dialect, node, config *document.Node, name *document.Entry, partial bool) outline {
	withoutNulls := *config
	withoutNulls.Entries = slices.DeleteFunc(slices.Clone(config.Entries), func(entry document.Entry) bool { return entry.Value.Kind == document.Null })
	if withoutNulls.Entry(connect.NameKey) != nil {
		name = nil
	}
	return outline{dialect: dialect, node: node, config: &withoutNulls, partial: partial, implied: []impliedSetting{{connect.NameKey, name}}}
}
