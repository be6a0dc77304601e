package discover

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// aivenConnector reads the Aiven operator's KafkaConnector. Aiven runs the plugins as they are published.
func (p place) aivenConnector(resource *document.Node) []connect.Definition {
	spec := resource.Get("spec")
	return p.inSpec(resource).define(outline{
		dialect: connect.AivenOperator, node: resource, config: spec.Get("userConfig"),
		// The definition requires the class, so a resource without one is a patch.
		partial: spec.Entry("connectorClass") == nil,
		implied: []impliedSetting{
			{connect.NameKey, resource.Get("metadata").Entry("name")},
			{connect.ClassKey, spec.Entry("connectorClass")},
		},
	})
}
