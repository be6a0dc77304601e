package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var strimziLabelMissing = Rule{
	Rule: report.Rule{
		ID:          "strimzi-label-missing",
		Severity:    report.Error,
		Summary:     "A KafkaConnector has no strimzi.io/cluster label.",
		Explanation: "The label names the `KafkaConnect` that runs the connector. Where Kustomize or Helm may add it, the finding is a note.",
		Bad:         kafkaConnector(""),
		Good:        kafkaConnector(onMain),
	},
	Check: checkStrimziLabelMissing,
}

func checkStrimziLabelMissing(p *Pass) {
	if p.Resource != nil && p.Resource.Cluster.Empty() {
		p.Report(p.Config.Setting(connect.NameKey), "this KafkaConnector has no %s/cluster label, so the operator never creates it; add the label, with the name of its KafkaConnect", p.Resource.Domain).
			advice(p.Resource.Rendered)
	}
}
