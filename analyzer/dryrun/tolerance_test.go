package dryrun_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/discover"
	"github.com/connectlint/connectlint/analyzer/dryrun"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
	teamsettings "github.com/connectlint/connectlint/analyzer/settings"
)

// loggingTask has converters that want eight bytes, and logs its errors.
func loggingTask(class, settings string, kafka catalog.Version) *dryrun.Pipeline {
	config := "name=orders\nconnector.class=" + class + "\nerrors.log.enable=true\n" + strings.ReplaceAll(settings, " ", "\n")
	for _, part := range []string{"key", "value", "header"} {
		config += "\n" + part + ".converter=org.apache.kafka.connect.converters.LongConverter"
	}
	project := discover.Read(fstest.MapFS{"c.properties": {Data: []byte(config)}}, []string{"c.properties"}, &teamsettings.Settings{Versions: map[string]catalog.Version{"kafka": kafka}})
	return dryrun.New(project.Connectors[0], dryrun.Options{})
}

func TestIllegalTopicOnSource(t *testing.T) {
	for _, test := range []struct {
		settings string
		kafka    catalog.Version
		outcome  report.Outcome
		logged   bool
	}{
		{"errors.tolerance=none", "4.4", report.Failed, false},
		{"errors.tolerance=all errors.deadletterqueue.topic.name=dead", "4.4", report.Tolerated, true},
		{"errors.tolerance=all topic.creation.default.partitions=1", "4.4", report.Failed, false},
		{"errors.tolerance=all exactly.once.support=required", "4.4", report.Failed, false},
		{"errors.tolerance=all", "3.1", report.Failed, false},
		{"errors.tolerance=${TOLERANCE}", "4.4", report.UnknownOutcome, false},
	} {
		trace := loggingTask("com.example.OrdersSourceConnector", test.settings, test.kafka).Emit(record.Record{Topic: record.Exact("not legal")})
		if trace.Outcome != test.outcome || trace.Logged != test.logged || trace.DeadLetter != nil {
			t.Errorf("%+v: got %s, logged %v, dead letter %v", test, trace.Outcome, trace.Logged, trace.DeadLetter)
		}
	}
}

func TestDeadLetterWhateverTheTolerance(t *testing.T) {
	short := record.Payload{Bytes: []byte("abc")}
	message := record.Message{
		Topic: record.Exact("in"), Partition: record.Known(2), Offset: record.Known(40), Timestamp: record.Known(1000),
		Key: short, Value: short, Headers: []record.RawHeader{{Name: "h", Value: short}},
	}
	want := []string{
		"h=abc", "topic=in", "partition=2", "offset=40", "connector.name=orders", "task.id=0", "stage=KEY_CONVERTER",
		"class.name=org.apache.kafka.connect.converters.LongConverter", "exception.class.name=org.apache.kafka.connect.errors.DataException",
	}
	for tolerance, outcome := range map[string]report.Outcome{"none": report.Failed, "all": report.DeadLettered} {
		settings := "errors.deadletterqueue.topic.name=dead errors.deadletterqueue.context.headers.enable=true errors.tolerance=" + tolerance
		trace := loggingTask("com.example.OrdersSinkConnector", settings, "4.4").Consume(message)
		letter := trace.DeadLetter
		if trace.Outcome != outcome || !trace.Logged || letter == nil {
			t.Fatalf("%s: got %+v", tolerance, trace)
		}
		if letter.Topic.Name != "dead" || string(letter.Key.Bytes) != "abc" || string(letter.Value.Bytes) != "abc" || letter.Timestamp != message.Timestamp {
			t.Errorf("%s: got %+v", tolerance, letter)
		}
		var headers []string
		for _, header := range letter.Headers[:len(letter.Headers)-1] {
			headers = append(headers, strings.TrimPrefix(header.Name, "__connect.errors.")+"="+string(header.Value.Bytes))
		}
		if !slices.Equal(headers, want) {
			t.Errorf("%s: got headers %q", tolerance, headers)
		}
	}
}
