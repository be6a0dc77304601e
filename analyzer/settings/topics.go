package settings

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/javaregex"
	"github.com/connectlint/connectlint/analyzer/record"
)

// Topic is one that an application writes, or several that a pattern matches.
type Topic struct {
	Name    string `yaml:"name"`
	Pattern string `yaml:"pattern"`
	// Writer is what findings and diagrams call the application.
	Writer string `yaml:"writer"`
	// Key and Value are among Formats, or empty if unknown.
	Key   string `yaml:"key"`
	Value string `yaml:"value"`
	// KeySchema and Schema are files of Avro schemas, named *.avsc, or of JSON Schemas.
	KeySchema  string `yaml:"keySchema"`
	Schema     string `yaml:"schema"`
	Partitions *int   `yaml:"partitions"`

	// Node is the declaration.
	Node *document.Node `yaml:"-"`
}

// NoKey is the format of a key that is always null.
const NoKey = "none"

// Formats maps the name of a format in the settings to the format.
var Formats = map[string]record.Format{
	"json": record.BareJSON, "json-with-schema": record.EnvelopedJSON, "string": record.PlainText, "bytes": record.RawBytes,
	"avro": record.Avro, "json-schema": record.JSONSchema, "protobuf": record.Protobuf,
}

// Matches tells whether the declaration covers a topic.
func (t *Topic) Matches(name string) bool {
	if t.Pattern == "" {
		return t.Name == name
	}
	pattern, err := javaregex.Compile(t.Pattern)
	if err != nil {
		return false
	}
	matched, _ := pattern.Matches(name)
	return matched
}

func validateTopics(topics []*Topic, list *document.Node) error {
	for i, topic := range topics {
		topic.Node = list.Items[i]
		if err := topic.validate(); err != nil {
			return err
		}
	}
	return nil
}

func (t *Topic) validate() error {
	at := t.Node.Span
	_, patternErr := javaregex.Compile(t.Pattern)
	switch {
	case (t.Name == "") == (t.Pattern == ""):
		return invalid(at, "this topic needs either a name or a pattern")
	case strings.ContainsAny(t.Name, "*?[, "):
		return invalid(at, "%q is no topic's name; for several topics, give a Java regular expression as pattern", t.Name)
	case patternErr != nil:
		return invalid(at, "this pattern is not a Java regular expression: %v", patternErr)
	case t.Partitions != nil && *t.Partitions < 1:
		return invalid(at, "a topic has at least one partition")
	case t.Key != "" && t.Key != NoKey && Formats[t.Key] == "", t.Value != "" && Formats[t.Value] == "":
		return invalid(at, "a format is one of %s, and a key may also be %s", strings.Join(slices.Sorted(maps.Keys(Formats)), ", "), NoKey)
	case t.Schema != "" && !hasFields(t.Value), t.KeySchema != "" && !hasFields(t.Key):
		return invalid(at, "a schema needs a format of avro, json, json-schema or json-with-schema beside it")
	}
	for _, file := range []*string{&t.KeySchema, &t.Schema} {
		if *file != "" {
			*file = path.Clean(strings.TrimPrefix(*file, "/"))
		}
	}
	return nil
}

func hasFields(format string) bool { return format == "avro" || strings.HasPrefix(format, "json") }
