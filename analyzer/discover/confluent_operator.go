package discover

import (
	"cmp"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

const confluentGroup = "platform.confluent.io"

// confluentConnector reads a Connector of Confluent for Kubernetes. Its Blueprints keep the same
// fields under connectorConfigs.
func (p place) confluentConnector(resource *document.Node) []connect.Definition {
	spec := cmp.Or(resource.Get("spec", "connectorConfigs"), resource.Get("spec"))
	return p.inSpec(resource).define(outline{
		dialect: connect.ConfluentOperator, node: resource, config: spec.Get("configs"),
		// The definition requires both fields, so a resource without one is a patch.
		partial: spec.Entry("class") == nil || spec.Entry("taskMax") == nil,
		implied: []impliedSetting{
			{connect.NameKey, cmp.Or(spec.Entry("name"), resource.Get("metadata").Entry("name"))},
			{connect.ClassKey, spec.Entry("class")},
			{connect.TasksKey, spec.Entry("taskMax")},
		},
	})
}
