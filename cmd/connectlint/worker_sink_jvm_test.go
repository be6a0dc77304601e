//go:build jvm

package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/dryrun"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/cmd/connectlint/internal/cluster"
)

var sinkConfig = with(chainConfig, map[string]string{
	"connector.class": cluster.RecordingSink, "value.converter": jsonConverter, "value.converter.schemas.enable": "false",
	"errors.deadletterqueue.topic.replication.factor": "1", "errors.deadletterqueue.context.headers.enable": "true",
	// A fatal record also holds back the good ones before it in the same poll.
	"consumer.override.max.poll.records": "1",
})

func sinkInput(kind string) *kgo.Record {
	number, short := []byte{0, 0, 0, 0, 0, 0, 0, 7}, []byte{0xff, 0}
	r := &kgo.Record{Key: number, Value: []byte(`{"id": "a"}`), Headers: []kgo.RecordHeader{{Key: "h", Value: number}}}
	switch kind {
	case "key":
		r.Key = short
	case "value":
		r.Value = []byte("{broken")
	case "header":
		r.Headers[0].Value = short
	case "everything":
		r.Key, r.Value, r.Headers[0].Value = short, short, short
	case "transform":
		r.Value = []byte(`"text"`)
	case "filtered":
		r.Headers[0].Key = "drop"
	case "tombstone":
		r.Value = nil
	case "enveloped":
		r.Value = []byte(`{"schema": {"type": "struct", "fields": [{"field": "id", "type": "int32"}]}, "payload": {"id": 1}}`)
	case "no-field":
		r.Value = []byte(`{"schema": {"type": "struct", "fields": []}, "payload": {}}`)
	}
	return r
}

func testSinks(t *testing.T, kafka *cluster.Cluster) {
	const mixed = "good key value header everything transform filtered tombstone good"
	for _, test := range []struct {
		name, tolerance, kinds string
		config                 map[string]string
	}{
		{"all", "all", mixed, nil},
		{"all without context", "all", mixed, map[string]string{"errors.deadletterqueue.context.headers.enable": "false"}},
		{"all in silence", "all", mixed, map[string]string{connect.DeadLetterKey: "", "errors.log.enable": "false"}},
		{"all with schemas", "all", "good no-field enveloped", map[string]string{"value.converter.schemas.enable": "true"}},
		{"none key", "none", "good key good", nil},
		{"none value", "none", "good value good", nil},
		{"none header", "none", "good header good", nil},
		{"none transform", "none", "good filtered transform good", nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			name := connectorName(t)
			compareSink(t, kafka, strings.Fields(test.kinds), with(sinkConfig, map[string]string{
				"name": name, "topics": name, connect.DeadLetterKey: name + ".dead", connect.ToleranceKey: test.tolerance,
			}, test.config))
		})
	}
	t.Run("a fatal record holds back its whole poll", func(t *testing.T) {
		name, file := connectorName(t), filepath.Join(t.TempDir(), "received")
		kafka.CreateTopic(t, name)
		kafka.Produce(t, name, sinkInput("good"), sinkInput("value"))
		config := with(sinkConfig, map[string]string{"name": name, "topics": name, "file": file, "consumer.override.max.poll.records": "500"})
		forecast{dies: true, logged: 1}.finish(t, kafka, config, func() bool { return false })
		same(t, "received", received(file), nil)
	})
}

func compareSink(t *testing.T, kafka *cluster.Cluster, kinds []string, config map[string]string) {
	topic, file := config["topics"], filepath.Join(t.TempDir(), "received")
	config["file"] = file
	var inputs []*kgo.Record
	for _, kind := range kinds {
		inputs = append(inputs, sinkInput(kind))
	}
	kafka.CreateTopic(t, topic)
	kafka.CreateTopic(t, topic+".dead")
	kafka.Produce(t, topic, inputs...)
	pipeline := dryrun.New(resolveConfig(t, config), dryrun.Options{})
	ours := forecastOf(t, inputs, func(r *kgo.Record) dryrun.Trace { return pipeline.Consume(messageOf(r)) })
	last := fmt.Sprintf(`"offset":%d,`, len(inputs)-1)
	ours.finish(t, kafka, config, func() bool { return strings.Contains(strings.Join(received(file), ""), last) })

	var delivered []string
	for _, trace := range ours.delivered {
		delivered = append(delivered, asReceived(t, trace.Record))
	}
	same(t, "received", received(file), delivered)

	var letters []*kgo.Record
	written := kafka.Records(t, topic+".dead")
	for i, letter := range ours.deadLetters {
		if letters = append(letters, onTopic(letter)); i < len(written) {
			same(t, "a dead letter's timestamp", written[i].Timestamp.UnixMilli(), letter.Timestamp.Value)
		}
	}
	same(t, "dead letters", lines(written), lines(letters))
}

func received(file string) []string {
	text, _ := os.ReadFile(file) // The sink makes it with its first record.
	return slices.Collect(strings.Lines(string(text)))
}

// asReceived writes a record as RecordingSink does.
func asReceived(t *testing.T, r record.Record) string {
	converter := plainJSON(t)
	show := func(data record.Data) string {
		text, err := converter.Write("", data)
		must(t, err)
		return cmp.Or(string(text), "null")
	}
	var headers []string
	for _, header := range r.Headers {
		headers = append(headers, fmt.Sprintf("%q:%s", header.Name, show(header.Data)))
	}
	return fmt.Sprintf(`{"topic":%q,"offset":%d,"key":%s,"value":%s,"headers":{%s}}`+"\n",
		r.Topic.Name, r.Offset.Value, show(r.Key), show(r.Value), strings.Join(headers, ","))
}
