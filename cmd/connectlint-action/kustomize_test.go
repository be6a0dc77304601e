package main

import "testing"

func TestDiagramOfAPatchedConnectorStandsInThePatch(t *testing.T) {
	const patch = "apiVersion: kafka.strimzi.io/v1\nkind: KafkaConnector\nmetadata: {name: audit, labels: {strimzi.io/cluster: main}}\nspec:\n  config:\n    topics: audit\n"
	hub := newPull(t, files{
		"base/kustomization.yaml": "resources: [audit.yaml]\n",
		"base/audit.yaml":         patch + "  class: FileStreamSink\n",
		"dev/kustomization.yaml":  "resources: [../base]\n",
		"qa/kustomization.yaml":   "resources: [../base]\n",
		"prod/kustomization.yaml": "resources: [../base]\npatches: [{path: audit.yaml}]\n",
		"prod/audit.yaml":         patch,
	}, files{
		"prod/audit.yaml":       patch + "    errors.tolerance: sometimes\n",
		"qa/kustomization.yaml": "resources: [../base]\nnameSuffix: -qa\n",
	})
	hub.pullJob().run(exitFindings).wantFaults()
	wantList(t, "findings", hub.places("finding"), "prod/audit.yaml:7")
	wantList(t, "diagrams", hub.places("diagram"), "prod/audit.yaml:7", "qa/kustomization.yaml:2")
}
