package endpoint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// Shape is what a source connector's records hold.
type Shape uint8

// The shapes.
const (
	// AnyShape is that of a class that we do not know.
	AnyShape Shape = iota
	// ChangeEvents are Debezium's envelopes, with a key.
	ChangeEvents
	// TableRows are structs with no key or timestamp.
	TableRows
	// MirroredBytes are another cluster's keys, values and headers, undecoded.
	MirroredBytes
	// TextLines are strings with no key.
	TextLines
	// JSONDocuments are strings of JSON.
	JSONDocuments
)

// Source is all that is known of what a source connector's class emits, and where.
type Source struct {
	Shape  Shape
	config *connect.Component
}

// SourceOf recognises a connector's class.
func SourceOf(c *connect.Connector) Source {
	s := Source{config: c.Component}
	switch class := c.Component.FullClass(); {
	case strings.HasPrefix(class, "io.debezium.connector.") && !strings.Contains(class, "Sink"):
		s.Shape = ChangeEvents
	case strings.HasSuffix(class, "JdbcSourceConnector"):
		s.Shape = TableRows
	case strings.HasSuffix(class, ".MirrorSourceConnector"):
		s.Shape = MirroredBytes
	case strings.HasSuffix(class, ".FileStreamSourceConnector"):
		s.Shape = TextLines
	case s.isMongo() && c.Component.Get("output.format.value").Is("json"):
		s.Shape = JSONDocuments
	}
	return s
}

func (s Source) isMongo() bool { return s.config.Is("com.mongodb.kafka.connect.MongoSourceConnector") }

// first returns the value of the first of these keys that is set.
func (s Source) first(keys ...string) connect.Value {
	for _, key := range keys {
		if value := s.config.Get(key); value.Setting != nil {
			return value
		}
	}
	return s.config.Get(keys[0])
}

// Selection returns the setting that lists the tables or topics that are read, and whether its
// items are regular expressions.
func (s Source) Selection() (list connect.Value, patterns bool) {
	switch s.Shape {
	case ChangeEvents:
		return s.first("table.include.list", "collection.include.list", "table.whitelist", "collection.whitelist"), true
	case TableRows:
		list = s.first("table.whitelist", "table.include.list")
		return list, list.Setting != nil && list.Setting.Key == "table.include.list"
	case MirroredBytes:
		return s.config.Get(connect.TopicsKey), true
	}
	if s.isMongo() {
		topic := mongoTopic(s.config)
		return connect.Value{Text: topic.Name}, topic.Kind == record.PatternTopic
	}
	return s.first("topic", "kafka.topic", "topics", "kafka.topics"), false
}

// Tombstones tells whether one follows each delete.
func (s Source) Tombstones() bool { return !s.config.Get("tombstones.on.delete").False() }

func (s Source) prefix() connect.Value {
	return s.first("topic.prefix", "database.server.name", "mongodb.name")
}

// Topic returns where the records of a table, or of a mirrored topic, go. It takes the topic's own
// name too. An unknown topic's name shows its placeholders.
func (s Source) Topic(input string) record.Topic {
	var parts []connect.Value
	switch name := (connect.Value{Text: input}); {
	case s.Shape == ChangeEvents:
		return s.changeTopic(s.Table(input))
	case s.Shape == TableRows && !s.config.Get("query").Empty():
		parts = append(parts, s.prefix())
	case s.Shape == TableRows:
		name.Text = strings.TrimPrefix(input, s.prefix().Text)
		name.Text = name.Text[strings.LastIndexByte(name.Text, '.')+1:]
		parts = append(parts, s.prefix(), name)
	case s.Shape == MirroredBytes && s.renamesMirrors():
		alias, separator := s.config.Get("source.cluster.alias"), s.config.Get("replication.policy.separator")
		name.Text = strings.TrimPrefix(input, alias.Text+separator.Text)
		name.Unknown = !strings.HasSuffix(s.config.Get("replication.policy.class").Text, ".DefaultReplicationPolicy")
		parts = append(parts, alias, separator, name)
	default:
		parts = append(parts, name)
	}
	return JoinTopic(parts...)
}

func (s Source) renamesMirrors() bool {
	return !strings.HasSuffix(s.config.Get("replication.policy.class").Text, ".IdentityReplicationPolicy")
}

// JoinTopic joins the parts of a name, which is unknown if any of them is.
func JoinTopic(parts ...connect.Value) (topic record.Topic) {
	for _, part := range parts {
		if topic.Name += part.Text; part.Unknown || len(connect.Placeholders("", part.Text)) > 0 {
			topic.Kind = record.UnknownTopic
		}
	}
	return topic
}

// Table places a name such as "orders", "public.orders" or "shop.public.orders" for Debezium.
func (s Source) Table(name string) Table {
	t := Table{Connector: s.config.FullClass(), Prefix: s.prefix().Text}
	fields := originOf(t.Connector).topic[1:]
	if strings.Count(name, ".") >= len(fields) {
		name = strings.TrimPrefix(name, t.Prefix+".")
	}
	parts := strings.Split(name, ".")
	for i, field := range slices.Backward(fields) {
		if at := len(parts) - len(fields) + i; at >= 0 {
			*t.part(field) = parts[at]
		}
	}
	t.Database = cmp.Or(t.Database, firstExample(s.first("database.dbname", "database.names", "database.include.list")), "db")
	if slices.Contains(fields, "schema") {
		standard := map[bool]string{true: "dbo", false: "public"}[len(fields) == 3]
		t.Schema = cmp.Or(t.Schema, firstExample(s.config.Get("schema.include.list")), standard)
	}
	return t
}

func (t *Table) part(field string) *string {
	switch field {
	case "db":
		return &t.Database
	case "schema":
		return &t.Schema
	}
	return &t.Name
}

// qualified returns the name that include lists and message.key.columns match.
func (t Table) qualified() string { return cmp.Or(t.Schema, t.Database) + "." + t.Name }

func (s Source) changeTopic(table Table) record.Topic {
	separator := s.delimiter()
	parts := []connect.Value{s.prefix()}
	for _, field := range s.topicFields() {
		name := *table.part(field)
		if len(connect.Placeholders("", name)) == 0 {
			name = strings.Map(topicCharacter, name)
		}
		parts = append(parts, separator, connect.Value{Text: name})
	}
	return JoinTopic(parts...)
}

// KeyColumns returns those that message.key.columns gives a table, or nil.
func (s Source) KeyColumns(table Table) (all []string) {
	for entry := range strings.SplitSeq(s.config.Get("message.key.columns").Text, ";") {
		if pattern, columns, found := strings.Cut(entry, ":"); found && Matches(strings.TrimSpace(pattern), table.qualified()) {
			all = append(all, connect.Value{Text: columns}.Items()...)
		}
	}
	return all
}
