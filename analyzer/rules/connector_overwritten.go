package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var connectorOverwritten = Rule{
	Rule: report.Rule{
		ID:       "connector-overwritten",
		Severity: report.Error,
		Summary:  "Two definitions give one connector name on one worker.",
		Explanation: "Only one of them can run. This is reported only inside a [declared environment](environments.md) that names its worker, or whose " +
			"Strimzi resources name the same cluster and namespace. Elsewhere two such files are taken as alternatives.",
		Bad:  twoSinks("audit"),
		Good: twoSinks("orders"),
	},
	CheckProject: checkConnectorOverwritten,
}

func twoSinks(secondName string) []report.ExampleFile {
	return withWorker([]report.ExampleFile{
		{Name: ".connectlint.yml", Text: "environments:\n  prod:\n    paths: .\n    worker: connect-distributed.properties\n"},
		{Name: "audit.properties", Text: "name=audit\nconnector.class=FileStreamSink\ntopics=audit\n"},
		{Name: "orders.properties", Text: "name=" + secondName + "\nconnector.class=FileStreamSink\ntopics=orders\n"},
	})
}

// address is where a worker keeps a connector.
type address struct{ environment, overlay, cluster, namespace, name string }

func checkConnectorOverwritten(p *ProjectPass) {
	first := map[address]*connect.Setting{}
	for _, c := range p.Connectors {
		at, known := addressOf(c)
		name := c.Config.Setting(connect.NameKey)
		if other := first[at]; known && other != nil {
			p.Report(c, name, "the environment %s defines %s twice on one worker, so only one of the two runs; rename one, or remove it",
				connect.Quote(at.environment), connect.Quote(at.name)).See(other.Span(), "the other definition")
		} else if known {
			first[at] = name
		}
	}
}

func addressOf(c *connect.Connector) (_ address, known bool) {
	name := c.Config.Get(connect.NameKey)
	// A template may write only one of the two.
	if c.Declared == nil || !name.Filled() || c.Config.Partial || c.Document.Template.HasFlow() {
		return address{}, false
	}
	at := address{environment: c.Declared.Name, overlay: c.Overlay.Folder(), name: name.Text}
	if c.Resource == nil {
		return at, c.Worker != nil && c.Declared.Worker.File != ""
	}
	at.cluster, at.namespace = c.Resource.Cluster.Text, c.Resource.Namespace.Text
	return at, isLabelled(c) && !c.Resource.Namespace.Unknown
}
