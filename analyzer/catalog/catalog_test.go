package catalog

import (
	"testing"

	"github.com/connectlint/connectlint/analyzer/report"
)

func TestFindResolvesAliasesAsConnectDoes(t *testing.T) {
	const kafka = "org.apache.kafka.connect."
	for _, test := range []struct {
		kind       Kind
		name, want string
	}{
		{Connector, "FileStreamSink", kafka + "file.FileStreamSinkConnector"},
		{Connector, "FileStreamSinkConnector", kafka + "file.FileStreamSinkConnector"},
		{Connector, "PostgresConnector", "io.debezium.connector.postgresql.PostgresConnector"},
		{Converter, "Json", kafka + "json.JsonConverter"},
		{Transform, "RegexRouter", kafka + "transforms.RegexRouter"},
		{Predicate, "TopicNameMatches", kafka + "transforms.predicates.TopicNameMatches"},
		{Transform, kafka + "transforms.predicates.TopicNameMatches", ""},
		{Transform, "Filter", ""},
		{Transform, "MaskField", ""},
		{Connector, "JdbcSinkConnector", ""},
		{Converter, "AvroConverter", ""},
		{Connector, "ElasticsearchSink", ""},
		{Connector, "SnowflakeSink", ""},
		{Connector, "HttpSink", ""},
		{Connector, "", ""},
	} {
		got := ""
		if plugin := Find(test.kind, test.name); plugin != nil {
			got = plugin.Class
		}
		if got != test.want {
			t.Errorf("Find(%s, %q) = %q, want %q", test.kind, test.name, got, test.want)
		}
	}
}

func TestInKafkaPackage(t *testing.T) {
	for class, want := range map[string]bool{
		"org.apache.kafka.connect.serialization.AvroConverter":    true,
		"org.apache.kafka.connect.file.FileSinkConnector":         true,
		"org.apache.kafka.connect.FileStreamSinkConnector":        true,
		"org.apache.kafka.connect.tools.MockSinkConnector":        false,
		"org.apache.kafka.connect.mongodb.MongodbSourceConnector": false,
		"com.example.JsonConverter":                               false,
	} {
		if got := InKafkaPackage(class); got != want {
			t.Errorf("InKafkaPackage(%q) = %t", class, got)
		}
	}
}

func TestDirectionOf(t *testing.T) {
	for _, test := range []struct {
		class   string
		want    report.Direction
		guessed bool
	}{
		{"io.debezium.connector.mysql.MySqlConnector", report.Source, false},
		{"io.debezium.connector.jdbc.JdbcSinkConnector", report.Sink, false},
		{"io.confluent.kafka.connect.datagen.DatagenConnector", report.Source, false},
		{"S3_SINK", report.Sink, false},
		{"com.example.source.DataSourceSinkConnector", report.Sink, true},
		{"com.example.source.GraphConnector", report.Source, true},
		{"com.opensource.ResourceConnector", report.UnknownDirection, false},
		{"io.debezium.connector.future.FutureConnector", report.UnknownDirection, false},
	} {
		if got, guessed := DirectionOf(test.class); got != test.want || guessed != test.guessed {
			t.Errorf("DirectionOf(%q) = %s, %t; want %s, %t", test.class, got, guessed, test.want, test.guessed)
		}
	}
}

func TestVersionCompare(t *testing.T) {
	for _, test := range []struct {
		left, right Version
		want        int
	}{
		{"3.2", "3.2.0.Final", 0},
		{"3.10", "3.9", 1},
		{"2.7.4.Final", "2.7", 1},
		{"4.0.0-rc1", "4", 0},
		{"v10.7.4", "10.8", -1},
		{"", "0.1", -1},
	} {
		if got, back := test.left.Compare(test.right), test.right.Compare(test.left); got != test.want || back != -test.want {
			t.Errorf("%q against %q = %d and back %d, want %d", test.left, test.right, got, back, test.want)
		}
	}
}

func TestFrameworkKeysFollowTheDirection(t *testing.T) {
	for direction, want := range map[report.Direction][2]bool{
		report.Source:           {true, false},
		report.Sink:             {false, true},
		report.UnknownDirection: {true, true},
	} {
		keys := Framework(direction)
		if got := [2]bool{keys.Key("exactly.once.support") != nil, keys.Key("topics.regex") != nil}; got != want {
			t.Errorf("%s has a source's and a sink's key: %v, want %v", direction, got, want)
		}
	}
}

func TestKeyOfADeclaredPlugin(t *testing.T) {
	plugin := &Plugin{Keys: []Key{{Name: "salt", Secret: true}}}
	if key := plugin.Key("salt"); key == nil || !key.Secret || plugin.Key("pepper") != nil {
		t.Errorf("Key(salt) = %v, Key(pepper) = %v", key, plugin.Key("pepper"))
	}
}

func BenchmarkFindKey(b *testing.B) {
	for b.Loop() {
		Find(Connector, "io.debezium.connector.postgresql.PostgresConnector").Key("slot.name")
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		load("data/shared/debezium.json")
	}
}
