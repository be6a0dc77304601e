package connect

import (
	"cmp"
	"strconv"

	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/settings"
)

// Application is the writer of a topic that the settings declare.
type Application struct {
	*settings.Topic
	// Source is a connector that would write the same formats. Its settings stand on the declaration's lines.
	Source *Connector
	// SchemaTexts are the contents of its schema files, by path.
	SchemaTexts map[string]string
}

var formatConverters = map[record.Format]string{
	record.BareJSON:      "org.apache.kafka.connect.json.JsonConverter",
	record.EnvelopedJSON: "org.apache.kafka.connect.json.JsonConverter",
	record.PlainText:     "org.apache.kafka.connect.storage.StringConverter",
	record.RawBytes:      "org.apache.kafka.connect.converters.ByteArrayConverter",
	record.Avro:          "io.confluent.connect.avro.AvroConverter",
	record.JSONSchema:    "io.confluent.connect.json.JsonSchemaConverter",
	record.Protobuf:      "io.confluent.connect.protobuf.ProtobufConverter",
}

// NewApplication describes a topic's writer. With no environment it writes in all of them.
func NewApplication(topic *settings.Topic, environment Environment) *Application {
	var all []Setting
	set := func(key, value, declaredAs string) {
		entry := cmp.Or(topic.Node.Entry(declaredAs), &topic.Node.Entries[0])
		all = append(all, Setting{Key: key, Spelling: entry.Key, Value: value, Unknown: value == "", KeySpan: entry.KeySpan, ValueSpan: entry.Value.Span})
	}
	set(ClassKey, "application", "")
	set(NameKey, cmp.Or(topic.Writer, "application"), "writer")
	for _, part := range [][2]string{{"key", topic.Key}, {"value", topic.Value}} {
		key, format := part[0]+".converter", settings.Formats[part[1]]
		set(key, formatConverters[format], part[0])
		set(key+".schemas.enable", strconv.FormatBool(format == record.EnvelopedJSON), part[0])
		set(key+".schema.registry.url", "mock://", part[0])
	}
	source := Resolve(Definition{Document: &document.Document{}, Node: topic.Node, Config: NewConfig(all, false)}, nil)
	source.Direction, source.Environment = report.Source, environment
	return &Application{Topic: topic, Source: source, SchemaTexts: map[string]string{}}
}
