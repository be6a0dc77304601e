package discover

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// strimziDefaults are those of KafkaConnectConfiguration.
var strimziDefaults = [][2]string{
	{connect.KeyConverterKey, jsonConverter},
	{connect.ValueConverterKey, jsonConverter},
	{connect.GroupKey, "connect-cluster"},
	{"config.storage.topic", "connect-cluster-configs"},
	{"offset.storage.topic", "connect-cluster-offsets"},
	{"status.storage.topic", "connect-cluster-status"},
}

func (p place) strimziWorker(resource *document.Node) []*connect.Worker {
	spec, name := resource.Get("spec"), resource.Get("metadata").Entry("name")
	if !isStrimzi(resource, "KafkaConnect") || name == nil {
		return nil
	}
	// The brokers are required, so one without them is a patch.
	isPatch := spec.Entry("bootstrapServers") == nil
	config, _ := p.configOf(outline{
		config: spec.Get("config"), partial: isPatch,
		implied: []impliedSetting{
			{connect.BrokersKey, spec.Entry("bootstrapServers")},
			{connect.GroupKey, spec.Entry("groupId")},
			{"config.storage.topic", spec.Entry("configStorageTopic")},
			{"offset.storage.topic", spec.Entry("offsetStorageTopic")},
			{"status.storage.topic", spec.Entry("statusStorageTopic")},
		},
	})
	return []*connect.Worker{{
		Dialect: connect.Strimzi, Name: name.Value.Text, Span: name.KeySpan, Resource: p.resourceOf(resource, isPatch),
		Config: withDefaults(config, name.KeySpan, strimziDefaults), Versions: strimziVersions(spec),
	}}
}

// resourceOf reads the metadata that ties Strimzi's objects together.
func (p place) resourceOf(resource *document.Node, isPatch bool) *connect.Resource {
	metadata := resource.Get("metadata")
	valueOf := func(parent *document.Node, key string) connect.Value {
		entry := parent.Entry(key)
		if entry == nil {
			return connect.Value{Unknown: isPatch || isComputed(parent) || p.doc.Template.InsertsInto(p.extent)}
		}
		setting := connect.NewSetting(key, entry)
		return connect.Value{Text: setting.Value, Unknown: setting.Unknown, Setting: &setting}
	}
	return &connect.Resource{
		Name: valueOf(metadata, "name"), Namespace: valueOf(metadata, "namespace"),
		Cluster:        valueOf(metadata.Get("labels"), operatorDomain(resource)+"/cluster"),
		UsesConnectors: valueOf(metadata.Get("annotations"), operatorDomain(resource)+"/use-connector-resources"),
		Domain:         operatorDomain(resource),
		Rendered:       isPatch || p.doc.Template.HasFlow(),
	}
}
