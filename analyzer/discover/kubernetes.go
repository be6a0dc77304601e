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

// apiGroup returns "kafka.strimzi.io" of "kafka.strimzi.io/v1".
func apiGroup(resource *document.Node) string {
	group, _, _ := strings.Cut(resource.TextAt("apiVersion"), "/")
	return group
}

// resourcesIn returns what a List or an OpenShift template holds, else the resource itself.
func resourcesIn(resource *document.Node) []*document.Node {
	switch kind := resource.TextAt("kind"); {
	case strings.HasSuffix(kind, "List"):
		return eachOf(itemsOf(resource.Get("items")), resourcesIn)
	case kind == "Template" && resource.Entry("objects") != nil:
		return eachOf(itemsOf(resource.Get("objects")), resourcesIn)
	}
	return []*document.Node{resource}
}

func (p place) resourceConnectors(resource *document.Node) []connect.Definition {
	switch kind, group := resource.TextAt("kind"), apiGroup(resource); {
	case isStrimzi(resource, "KafkaConnector"):
		return p.strimziConnector(resource)
	case isStrimzi(resource, "KafkaMirrorMaker2"):
		return p.mirrorConnectors(resource)
	case kind == "Connector" && strings.HasSuffix(group, confluentGroup):
		return p.confluentConnector(resource)
	case kind == "KafkaConnector" && group == "aiven.io":
		return p.aivenConnector(resource)
	case kind == "CustomResourceDefinition", kind == "DebeziumServer", kind == "Kustomization", kind == "Connect", kind == "KafkaConnect":
		return nil
	}
	return p.searchResource(resource)
}

// inSpec leaves out what a template inserts before a resource's spec, which is mostly labels.
func (p place) inSpec(resource *document.Node) place {
	if spec := resource.Entry("spec"); spec != nil && p.extent.Contains(spec.KeySpan) && !p.doc.Template.Conditional(spec.KeySpan, resource.Span) {
		p.extent.Start = spec.KeySpan.Start
	}
	return p
}
