package rules

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

// onWorker ties a finding to the worker's setting that causes it, or to the worker if it lacks one.
// A Compose file is often only for trying connectors out, so unless the settings name it, it proves nothing.
func (p *Pass) onWorker(finding *Finding, key, label string) *Finding {
	span := p.Worker.Span
	if setting := p.Worker.Config.Setting(key); setting != nil {
		span = setting.Span()
	}
	named := p.Declared != nil && p.Declared.Worker.File != ""
	return finding.See(span, label).assuming(p.WorkerAssumption != "" || p.Worker.Dialect == connect.Compose && !named)
}

// theWorker names a connector's worker in a sentence.
func (p *Pass) theWorker() string {
	if p.WorkerAssumption != "" {
		return "the nearest worker"
	}
	return "the worker"
}

// resourcesByName holds the KafkaConnect resources. Those whose names are not final are under "".
func resourcesByName(workers []*connect.Worker) map[string][]*connect.Worker {
	byName := map[string][]*connect.Worker{}
	for _, worker := range workers {
		if worker.Resource != nil && worker.Resource.Name.Filled() {
			byName[worker.Name] = append(byName[worker.Name], worker)
		} else if worker.Resource != nil {
			byName[""] = append(byName[""], worker)
		}
	}
	return byName
}

// isLabelled tells whether a connector names its KafkaConnect, in a file that is applied as it stands.
func isLabelled(c *connect.Connector) bool {
	return c.Resource != nil && c.Resource.Cluster.Filled() && !c.Resource.Rendered
}

// withWorker adds a distributed worker with more lines to an example.
func withWorker(files []report.ExampleFile, lines ...string) []report.ExampleFile {
	text := "bootstrap.servers=kafka:9092\ngroup.id=connect-main\nkey.converter=" + stringConverterClass + "\nvalue.converter=" + stringConverterClass
	return append(files, example("connect-distributed.properties", strings.Join(append([]string{text}, lines...), "\n")+"\n")...)
}

// kafkaConnect makes an example of a KafkaConnect, with more text at the end of its metadata and of its spec.
func kafkaConnect(name, metadata, spec string) report.ExampleFile {
	return report.ExampleFile{Name: name + ".yaml", Text: "apiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaConnect\nmetadata:\n  name: " + name + "\n" +
		metadata + "spec:\n  bootstrapServers: kafka:9092\n" + spec}
}

// kafkaConnector makes an example of a KafkaConnector, with more text at the end of its metadata.
func kafkaConnector(metadata string, others ...report.ExampleFile) []report.ExampleFile {
	return append(example("sink.yaml", "apiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaConnector\nmetadata:\n  name: audit-file\n"+metadata+
		"spec:\n  class: FileStreamSink\n  config:\n    topics: audit\n"), others...)
}

const (
	onMain         = "  labels:\n    strimzi.io/cluster: main\n"
	takesResources = "  annotations:\n    strimzi.io/use-connector-resources: \"true\"\n"
)
