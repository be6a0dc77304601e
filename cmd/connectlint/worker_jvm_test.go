//go:build jvm

package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/discover"
	"github.com/connectlint/connectlint/analyzer/dryrun"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/cmd/connectlint/internal/cluster"
)

// TestRealKafka starts the one cluster of this package. Add what needs it here.
func TestRealKafka(t *testing.T) {
	kafka := cluster.Start(t)
	t.Run("pull", func(t *testing.T) { testPullFromRealBroker(t, kafka) })
	t.Run("sink", func(t *testing.T) { testSinks(t, kafka) })
	t.Run("source", func(t *testing.T) { testSources(t, kafka) })
	system := realSystem{kafka, kafka.StartPostgres(t)}
	t.Run("validate", func(t *testing.T) { testMutations(t, system) })
	t.Run("rules", func(t *testing.T) { testPredictions(t, system) })
}

const (
	jsonConverter = "org.apache.kafka.connect.json.JsonConverter"
	longConverter = "org.apache.kafka.connect.converters.LongConverter"
)

// chainConfig drops records with a header "drop", takes the value's id, and wants numbers as keys and headers.
var chainConfig = map[string]string{
	"key.converter": longConverter, "header.converter": longConverter, "errors.log.enable": "true",
	"transforms": "drop,id", "predicates": "marked",
	"transforms.drop.type": "org.apache.kafka.connect.transforms.Filter", "transforms.drop.predicate": "marked",
	"transforms.id.type": "org.apache.kafka.connect.transforms.ExtractField$Value", "transforms.id.field": "id",
	"predicates.marked.type": "org.apache.kafka.connect.transforms.predicates.HasHeaderKey", "predicates.marked.name": "drop",
}

func with(configs ...map[string]string) map[string]string {
	merged := map[string]string{}
	for _, config := range configs {
		maps.Copy(merged, config)
	}
	return merged
}

func same[T any](t *testing.T, what string, worker, ours T) {
	t.Helper()
	if !reflect.DeepEqual(worker, ours) {
		t.Errorf("%s:\nworker %#v\nours   %#v", what, worker, ours)
	}
}

func resolveConfig(t *testing.T, config map[string]string) *connect.Connector {
	t.Helper()
	text, err := json.Marshal(config)
	must(t, err)
	return discover.Read(fstest.MapFS{"c.json": {Data: text}}, []string{"c.json"}, nil).Connectors[0]
}

// plainJSON is how the test connectors read and write data.
func plainJSON(t *testing.T) convert.Converter {
	t.Helper()
	converter, err := convert.New(resolveConfig(t, sinkConfig).ValueConverter, nil)
	must(t, err)
	return converter
}

// forecast is what our engine expects of a whole task.
type forecast struct {
	delivered   []dryrun.Trace
	deadLetters []*record.Message
	logged      int
	dies        bool
}

func forecastOf[T any](t *testing.T, inputs []T, run func(T) dryrun.Trace) (f forecast) {
	t.Helper()
	for _, input := range inputs {
		trace := run(input)
		if trace.Logged {
			f.logged++
		}
		if trace.DeadLetter != nil {
			f.deadLetters = append(f.deadLetters, trace.DeadLetter)
		}
		switch trace.Outcome {
		case report.UnknownOutcome:
			t.Fatal(trace.Stop.Unknown)
		case report.Delivered:
			f.delivered = append(f.delivered, trace)
		case report.Failed:
			f.dies = true
			return f
		}
	}
	return f
}

// finish runs a connector until its task dies or its last record arrives, stops it, and compares
// its fate and its log with the forecast.
func (f forecast) finish(t *testing.T, kafka *cluster.Cluster, config map[string]string, lastArrived func() bool) {
	t.Helper()
	name, failure := config["name"], ""
	kafka.Create(t, name, config)
	kafka.Await(t, "the end of "+name, func() bool {
		failure = kafka.Status(t, name).Failure()
		return failure != "" || lastArrived()
	})
	kafka.Delete(t, name)
	if (failure != "") != f.dies {
		t.Errorf("we say that the task dies: %v; the worker says: %q", f.dies, failure)
	}
	same(t, "errors logged", strings.Count(kafka.Log(t), "Error encountered in task "+name+"-0."), f.logged)
}

func connectorName(t *testing.T) string {
	return regexp.MustCompile(`\W`).ReplaceAllString(t.Name(), "-")
}

// lines shows messages so that equal bytes give equal text. Java words its exceptions otherwise than we do.
func lines(records []*kgo.Record) (shown []string) {
	for _, r := range records {
		line := fmt.Sprintf("%#v %#v", r.Key, r.Value)
		for _, header := range r.Headers {
			switch header.Key {
			case "__connect.errors.exception.stacktrace":
			case "__connect.errors.exception.message":
				line += " " + header.Key
			default:
				line += fmt.Sprintf(" %s=%q", header.Key, header.Value)
			}
		}
		shown = append(shown, line)
	}
	return shown
}

func onTopic(message *record.Message) *kgo.Record {
	r := &kgo.Record{Key: message.Key.Bytes, Value: message.Value.Bytes}
	for _, header := range message.Headers {
		r.Headers = append(r.Headers, kgo.RecordHeader{Key: header.Name, Value: header.Value.Bytes})
	}
	return r
}
