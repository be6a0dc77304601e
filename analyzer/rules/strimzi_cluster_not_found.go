package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var strimziClusterNotFound = Rule{
	Rule: report.Rule{
		ID:       "strimzi-cluster-not-found",
		Severity: report.Warning,
		Summary:  "A KafkaConnector's label names none of the KafkaConnect resources beside it.",
		Explanation: "The operator then never creates the connector. The `KafkaConnect` may live in another repository, so this is reported only when the " +
			"connector's environment has another one that could be in its namespace.",
		Bad:  kafkaConnector(onMain, kafkaConnect("main-connect", takesResources, "")),
		Good: kafkaConnector(onMain, kafkaConnect("main", takesResources, "")),
	},
	CheckProject: checkStrimziClusterNotFound,
}

func checkStrimziClusterNotFound(p *ProjectPass) {
	byName := resourcesByName(p.Workers)
	if len(byName) == 0 || byName[""] != nil {
		return
	}
	beside := map[connect.Environment][]*connect.Worker{}
	for _, worker := range p.Workers {
		if worker.Resource != nil && !worker.Resource.Rendered {
			beside[worker.Environment] = append(beside[worker.Environment], worker)
		}
	}
	for _, c := range p.Connectors {
		if !isLabelled(c) || byName[c.Resource.Cluster.Text] != nil {
			continue
		}
		for _, other := range beside[c.Environment] {
			if other.Resource.MayShareNamespace(c.Resource) {
				p.Report(c, c.Resource.Cluster.Setting, "no KafkaConnect here is named %s, so the operator never creates this connector unless one exists elsewhere; did you mean %s?",
					connect.Quote(c.Resource.Cluster.Text), connect.Quote(other.Name)).See(other.Span, "this KafkaConnect is beside it")
				break
			}
		}
	}
}
