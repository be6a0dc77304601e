//go:build jvm

package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/settings"
	"github.com/connectlint/connectlint/cmd/connectlint/internal/cluster"
)

// realSystem is a broker, a worker with Debezium, and a database.
type realSystem struct {
	*cluster.Cluster
	database *cluster.Postgres
}

// systemSettings declare the worker as a team would. The versions are those in testdata/jvm/pom.xml.
const systemSettings = `
versions: {kafka: 4.4.0, debezium: 3.7.1.Final}
environments:
  real: {paths: connectors, worker: worker.properties}
plugins:
  - {class: ` + cluster.RecordingSink + `, direction: sink, keys: [{name: file, required: true}]}
  - {class: ` + cluster.ScriptedSource + `, direction: source, keys: [{name: records, required: true}]}
`

// properties are a connector's config. A value is a string, or nil for JSON's null.
type properties map[string]any

func (p properties) text(key string) string {
	text, _ := p[key].(string)
	return text
}

// parse reads lines of key=value, without escapes, and fills in @id and the servers' addresses. A later line wins.
func (s realSystem) parse(id string, texts ...string) properties {
	fill := strings.NewReplacer("@id", id, "@port", s.database.Port, "@user", cluster.Admin, "@password", cluster.Password, "@broker", s.Open)
	config := properties{}
	for line := range strings.Lines(fill.Replace(strings.Join(texts, "\n"))) {
		if key, value, found := strings.Cut(strings.TrimSpace(line), "="); found {
			config[key] = value
		}
	}
	return config
}

// errorsIn checks configs as REST bodies in one environment.
func (s realSystem) errorsIn(t *testing.T, configs ...properties) []report.Finding {
	t.Helper()
	files := fstest.MapFS{settings.DefaultFile: {Data: []byte(systemSettings)}, "worker.properties": {Data: []byte(s.WorkerConfig)}}
	for i, config := range configs {
		body := map[string]any{"config": config}
		if name, named := config["name"]; named {
			body["name"] = name
		}
		text, err := json.MarshalIndent(body, "", "  ")
		must(t, err)
		files["connectors/"+string(rune('a'+i))+".json"] = &fstest.MapFile{Data: text}
	}
	declared, err := settings.Load(files, "")
	must(t, err)
	result, err := analyzer.Analyze(files, analyzer.Options{Settings: declared})
	must(t, err)
	return slices.DeleteFunc(result.Findings, func(f report.Finding) bool { return f.Severity != report.Error })
}

func describeFindings(findings []report.Finding) (text string) {
	for _, finding := range findings {
		text += "\n\t" + finding.Message + " [" + finding.Rule + "]"
	}
	return text
}

// awaitOrFailure waits until something holds or a connector has failed, and returns the stack trace.
func (s realSystem) awaitOrFailure(t *testing.T, name, what string, done func() bool) (failure string) {
	t.Helper()
	s.Await(t, name+" "+what, func() bool {
		failure = s.Status(t, name).Failure()
		return failure != "" || done()
	})
	return failure
}

const postgresSource = `
	name=@id
	connector.class=io.debezium.connector.postgresql.PostgresConnector
	database.hostname=127.0.0.1
	database.port=@port
	database.user=@user
	database.password=@password
	database.dbname=postgres
	plugin.name=pgoutput
	topic.prefix=@id
	slot.name=@id
	publication.name=@id`
