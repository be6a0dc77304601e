package rules

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var strimziNamespaceDiffers = Rule{
	Rule: report.Rule{
		ID:       "strimzi-namespace-differs",
		Severity: report.Warning,
		Summary:  "A KafkaConnector is in another namespace than its KafkaConnect.",
		Explanation: "The operator looks for the `KafkaConnect` only in the connector's own namespace. Files whose namespace Kustomize or Helm may " +
			"replace are left alone.",
		Bad:  kafkaConnector("  namespace: audit\n"+onMain, kafkaConnect("main", "  namespace: kafka\n"+takesResources, "")),
		Good: kafkaConnector("  namespace: kafka\n"+onMain, kafkaConnect("main", "  namespace: kafka\n"+takesResources, "")),
	},
	CheckProject: checkStrimziNamespaceDiffers,
}

func checkStrimziNamespaceDiffers(p *ProjectPass) {
	byName := resourcesByName(p.Workers)
	for _, c := range p.Connectors {
		if !isLabelled(c) || c.Worker != nil && c.Declared == nil {
			continue
		}
		named := byName[c.Resource.Cluster.Text]
		mayRunIt := func(w *connect.Worker) bool { return w.Resource.Rendered || w.Resource.MayShareNamespace(c.Resource) }
		index := slices.IndexFunc(named, func(w *connect.Worker) bool { return w.Environment.Wider() == c.Environment.Wider() })
		if index < 0 || slices.ContainsFunc(named, mayRunIt) {
			continue
		}
		own, other := c.Resource.Namespace, named[index].Resource.Namespace
		p.Report(c, own.Setting, "the KafkaConnect %s is in the namespace %s, not %s, so the operator never creates this connector; move it there",
			connect.Quote(named[index].Name), connect.Quote(other.Text), connect.Quote(own.Text)).See(other.Setting.Span(), "the KafkaConnect's namespace")
	}
}
