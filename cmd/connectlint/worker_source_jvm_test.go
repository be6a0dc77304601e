//go:build jvm

package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/dryrun"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/cmd/connectlint/internal/cluster"
)

// emitted is a record as ScriptedSource takes it.
type emitted struct {
	Topic   string         `json:"topic"`
	Key     any            `json:"key"`
	Value   any            `json:"value"`
	Headers map[string]any `json:"headers"`
}

func sourceInput(topic, kind string, id int) emitted {
	r := emitted{Topic: topic, Key: id, Value: map[string]any{"id": id}, Headers: map[string]any{"h": 7}}
	switch kind {
	case "key":
		r.Key = "text"
	case "value":
		r.Value = map[string]any{"id": "text"}
	case "header":
		r.Headers["h"] = "text"
	case "everything":
		r.Key, r.Value, r.Headers["h"] = "text", map[string]any{"id": "text"}, "text"
	case "transform":
		r.Value = "text"
	case "filtered":
		r.Headers = map[string]any{"drop": 1}
	case "tombstone":
		r.Value = nil
	case "illegal":
		r.Topic = "not legal"
	case "nameless":
		r.Topic = ""
	}
	return r
}

func testSources(t *testing.T, kafka *cluster.Cluster) {
	for _, test := range []struct {
		name, tolerance, kinds string
		config                 map[string]string
	}{
		{"all", "all", "good key value header everything transform filtered tombstone illegal nameless good", nil},
		{"all in silence", "all", "good value illegal good", map[string]string{"errors.log.enable": "false"}},
		{"all creating topics", "all", "good value illegal good", map[string]string{
			"topic.creation.default.partitions": "1", "topic.creation.default.replication.factor": "1",
		}},
		{"none key", "none", "good key good", nil},
		{"none value", "none", "good value good", nil},
		{"none header", "none", "good header good", nil},
		{"none transform", "none", "good filtered transform good", nil},
		{"none illegal", "none", "good illegal good", nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			name := connectorName(t)
			compareSource(t, kafka, strings.Fields(test.kinds), with(chainConfig, map[string]string{
				"name": name, "connector.class": cluster.ScriptedSource, "value.converter": longConverter,
				connect.ToleranceKey: test.tolerance, connect.DeadLetterKey: name + ".dead",
			}, test.config))
		})
	}
}

func compareSource(t *testing.T, kafka *cluster.Cluster, kinds []string, config map[string]string) {
	topic := config["name"]
	var inputs []emitted
	for i, kind := range kinds {
		inputs = append(inputs, sourceInput(topic, kind, i))
	}
	pipeline := dryrun.New(resolveConfig(t, config), dryrun.Options{})
	ours := forecastOf(t, inputs, func(r emitted) dryrun.Trace { return pipeline.Emit(r.record(t)) })
	script, err := json.Marshal(inputs)
	must(t, err)
	config["records"] = string(script)
	kafka.CreateTopic(t, topic)
	kafka.CreateTopic(t, topic+".dead")
	ours.finish(t, kafka, config, func() bool {
		return slices.ContainsFunc(kafka.Records(t, topic), func(r *kgo.Record) bool { return int(r.Key[7]) == len(inputs)-1 })
	})

	var written []*kgo.Record
	for _, trace := range ours.delivered {
		written = append(written, onTopic(&trace.Written))
	}
	same(t, "written", lines(kafka.Records(t, topic)), lines(written))
	same(t, "dead letters", len(kafka.Records(t, topic+".dead")), len(ours.deadLetters))
}

func (e emitted) record(t *testing.T) record.Record {
	converter := plainJSON(t)
	data := func(value any) record.Data {
		text, err := json.Marshal(value)
		must(t, err)
		data, err := converter.Read("", text)
		must(t, err)
		return data
	}
	r := record.Record{Topic: record.Exact(e.Topic), Key: data(e.Key), Value: data(e.Value)}
	for name, value := range e.Headers {
		r.Headers = append(r.Headers, record.Header{Name: name, Data: data(value)})
	}
	return r
}
