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

func isStrimzi(resource *document.Node, kind string) bool {
	api := resource.TextAt("apiVersion")
	return resource.TextAt("kind") == kind && (strings.HasPrefix(api, "kafka.strimzi.io/") || len(document.Placeholders(api)) > 0)
}

// resourcesIn returns a List's items, else the resource itself.
func resourcesIn(resource *document.Node) []*document.Node {
	if strings.HasSuffix(resource.TextAt("kind"), "List") {
		return itemsOf(resource.Get("items"))
	}
	return []*document.Node{resource}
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
	if !isStrimzi(resource, "KafkaConnector") {
		return nil
	}
	// With neither a class nor a cluster, it is a patch to a resource that has them.
	isPatch := spec.Entry("class") == nil && spec.Get("config", connect.ClassKey) == nil && resource.Get("metadata", "labels", "strimzi.io/cluster") == nil
	return p.define(outline{
		dialect: connect.Strimzi, node: resource, config: spec.Get("config"), partial: isPatch, resource: p.resourceOf(resource, isPatch),
		implied: []impliedSetting{
			{connect.NameKey, resource.Get("metadata").Entry("name")},
			{connect.ClassKey, spec.Entry("class")},
			{connect.TasksKey, spec.Entry("tasksMax")},
			{"connector.plugin.version", spec.Entry("version")},
		},
		reserved: []string{connect.NameKey, connect.ClassKey, connect.TasksKey},
	})
}
