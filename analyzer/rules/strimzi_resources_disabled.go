package rules

import (
	"cmp"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var strimziResourcesDisabled = Rule{
	Rule: report.Rule{
		ID:       "strimzi-resources-disabled",
		Severity: report.Error,
		Summary:  "A KafkaConnect that connectors name does not take KafkaConnector resources.",
		Explanation: "The operator manages connectors only on a `KafkaConnect` with the annotation `strimzi.io/use-connector-resources: \"true\"`. A missing one may be " +
			"added by hand, so outside a declared environment it is a warning, and a note where Kustomize or Helm may add it.",
		Bad:  kafkaConnector(onMain, kafkaConnect("main", "", "")),
		Good: kafkaConnector(onMain, kafkaConnect("main", takesResources, "")),
	},
	CheckProject: checkStrimziResourcesDisabled,
}

func checkStrimziResourcesDisabled(p *ProjectPass) {
	reported := map[*connect.Worker]bool{}
	for _, c := range p.Connectors {
		if c.Resource == nil || c.Worker == nil || c.Worker.Resource == nil || reported[c.Worker] {
			continue
		}
		label, cluster := c.Resource.Cluster, c.Worker.Resource
		if !label.Filled() || label.Text != c.Worker.Name || cluster.UsesConnectors.Unknown || cluster.UsesConnectors.True() {
			continue
		}
		reported[c.Worker] = true
		// kubectl annotate adds what applying the file leaves in place.
		proven := c.WorkerAssumption == "" && (cluster.UsesConnectors.Setting != nil || c.Declared != nil)
		p.Report(nil, cmp.Or(cluster.UsesConnectors.Setting, cluster.Name.Setting),
			`%s does not take KafkaConnector resources, so the operator never creates those that name it; annotate it with %s/use-connector-resources: "true"`, connect.Quote(c.Worker.Name), cluster.Domain).
			See(label.Setting.Span(), connect.Quote(c.Name)+" names it").About(c.Worker.Name).assuming(!proven).advice(cluster.Rendered)
	}
}
