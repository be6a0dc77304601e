package discover

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// isResource tells whether a node is a Kubernetes object.
func isResource(node *document.Node) bool {
	return node.TextAt("apiVersion") != "" && node.TextAt("kind") != ""
}

// missingAPIVersion says why a KafkaConnector that Kubernetes would refuse as it stands is not read.
func missingAPIVersion(node *document.Node) string {
	if node.TextAt("kind") == "KafkaConnector" && node.TextAt("apiVersion") == "" && node.Get("spec", "class") != nil {
		return "its KafkaConnector has no apiVersion"
	}
	return ""
}

// strimziConnector follows Strimzi's KafkaConnectorConfiguration and AbstractConnectOperator.asJson.
func (p place) strimziConnector(resource *document.Node) []connect.Definition {
	spec := resource.Get("spec")
	api := resource.TextAt("apiVersion")
	isStrimzi := strings.HasPrefix(api, "kafka.strimzi.io/") || len(document.Placeholders(api)) > 0
	if resource.TextAt("kind") != "KafkaConnector" || !isStrimzi {
		return nil
	}
	// With neither a class nor a cluster, it is a patch to a resource that has them.
	isPatch := spec.Entry("class") == nil && spec.Get("config", connect.ClassKey) == nil && resource.Get("metadata", "labels", "strimzi.io/cluster") == nil
	return p.define(outline{
		dialect: connect.Strimzi, node: resource, config: spec.Get("config"), partial: isPatch,
		implied: []impliedSetting{
			{connect.NameKey, resource.Get("metadata").Entry("name")},
			{connect.ClassKey, spec.Entry("class")},
			{connect.TasksKey, spec.Entry("tasksMax")},
			{"connector.plugin.version", spec.Entry("version")},
		},
		reserved: []string{connect.NameKey, connect.ClassKey, connect.TasksKey},
	})
}
