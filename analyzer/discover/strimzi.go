package discover

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// ibmGroup is that of IBM Event Streams, which is Strimzi under another name.
const ibmGroup = "eventstreams.ibm.com"

func isStrimzi(resource *document.Node, kind string) bool {
	group := apiGroup(resource)
	return resource.TextAt("kind") == kind && (group == "kafka.strimzi.io" || group == ibmGroup || len(document.Placeholders(resource.TextAt("apiVersion"))) > 0)
}

// operatorDomain starts the names of the operator's labels and annotations.
func operatorDomain(resource *document.Node) string {
	if apiGroup(resource) == ibmGroup {
		return ibmGroup
	}
	return "strimzi.io"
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
	// With neither a class nor a cluster, it is a patch to a resource that has them.
	isPatch := spec.Entry("class") == nil && spec.Get("config", connect.ClassKey) == nil && resource.Get("metadata", "labels", operatorDomain(resource)+"/cluster") == nil
	return p.inSpec(resource).define(outline{
		dialect: connect.Strimzi, node: resource, config: spec.Get("config"), partial: isPatch || isComputed(spec), resource: p.resourceOf(resource, isPatch),
		implied: []impliedSetting{
			{connect.NameKey, resource.Get("metadata").Entry("name")},
			{connect.ClassKey, spec.Entry("class")},
			{connect.TasksKey, spec.Entry("tasksMax")},
			{"connector.plugin.version", spec.Entry("version")},
		},
		reserved: []string{connect.NameKey, connect.ClassKey, connect.TasksKey},
	})
}
