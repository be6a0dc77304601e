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
		Explanation: "The operator manages connectors only on a `KafkaConnect` with the annotation `strimzi.io/use-connector-resources: \"true\"`. Where Kustomize " +
			"or Helm may add it, the finding is a note.",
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
		p.Report(nil, cmp.Or(cluster.UsesConnectors.Setting, cluster.Name.Setting),
			`%s does not take KafkaConnector resources, so the operator never creates those that name it; annotate it with strimzi.io/use-connector-resources: "true"`, connect.Quote(c.Worker.Name)).
			See(label.Setting.Span(), connect.Quote(c.Name)+" names it").About(c.Worker.Name).assuming(c.WorkerAssumption != "").advice(cluster.Rendered)
	}
}
