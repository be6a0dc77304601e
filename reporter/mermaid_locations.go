package reporter

import (
	"cmp"
	"slices"

	"github.com/connectlint/connectlint/analyzer/report"
)

// MermaidLocations tells where each node of a connector's diagram is written, by the node's id.
// A node with no line of its own, such as the outcome of a failure, stands for the connector.
func MermaidLocations(c report.Connector) map[string]report.Location {
	locations := map[string]report.Location{}
	for id, n := range pipelineGraph(&c).nodes {
		locations[mermaidID(id)] = cmp.Or(n.location, sharedBoxLocation(&c, n), c.Location)
	}
	return locations
}

// sharedBoxLocation chooses one stage of a box that holds several: one that fails, else the value's
// converter or the first topic.
func sharedBoxLocation(c *report.Connector, box node) (at report.Location) {
	kind := map[nodeKind]report.StageKind{converterNode: report.ConverterStage, topicNode: report.TopicStage}[box.kind]
	for _, stage := range slices.Backward(c.Stages) {
		switch {
		case stage.Kind != kind || box.failure:
		case stage.Fails != "":
			return stage.Location
		case kind == report.TopicStage || convertedPart(stage) == "value":
			at = stage.Location
		}
	}
	return at
}
