package endpoint

import (
	"regexp"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/javaregex"
	"github.com/connectlint/connectlint/analyzer/record"
)

// maxTopicsFollowed bounds the exact topics of one source. A pattern stands for the rest.
const maxTopicsFollowed = 100

var unknownTopic = record.Topic{Kind: record.UnknownTopic}

// patternsOf splits a list of regular expressions as Debezium does: an escaped comma belongs to its item.
func patternsOf(list connect.Value) (items []string) {
	escaped := false
	for _, item := range list.Items() {
		if escaped {
			last := &items[len(items)-1]
			*last = strings.TrimSuffix(*last, `\`) + "," + item
		} else if item != "" {
			items = append(items, item)
		}
		escaped = strings.HasSuffix(item, `\`)
	}
	return items
}

// literalsOf returns the few names that a pattern spells, reading a plain dot as a dot, or nil.
func literalsOf(pattern string) []string {
	if name := strings.ReplaceAll(pattern, `\.`, "."); connect.IsLegalTopic(name) {
		return []string{name}
	}
	compiled, err := javaregex.Compile(pattern)
	if err != nil || hasPlaceholder(pattern) {
		return nil
	}
	names, _ := compiled.DottedLiterals()
	return names
}

func hasPlaceholder(text string) bool { return len(connect.Placeholders("", text)) > 0 }

// mayMatch tells whether any of a list's patterns matches a name, or cannot be judged.
func mayMatch(patterns []string, name string) bool {
	for _, pattern := range patterns {
		if strings.EqualFold(pattern, name) {
			return true
		}
	}
	for _, pattern := range patterns {
		compiled, err := javaregex.CompileIgnoreCase(pattern)
		if err != nil || hasPlaceholder(pattern) {
			return true
		}
		if matched, err := compiled.Matches(name); matched || err != nil {
			return true
		}
	}
	return false
}

// alternatives joins patterns so that they can stand inside a longer one.
func alternatives(patterns []string) string {
	bare := make([]string, len(patterns))
	for i, pattern := range patterns {
		if bare[i] = strings.TrimPrefix(pattern, "^"); !strings.HasSuffix(pattern, `\$`) {
			bare[i] = strings.TrimSuffix(bare[i], "$")
		}
	}
	return strings.Join(bare, "|")
}

// topicsAfter returns the topics that start with a name and go on as a pattern says.
func topicsAfter(start record.Topic, rest string) record.Topic {
	if start.Kind != record.ExactTopic {
		return unknownTopic
	}
	return record.Topic{Name: regexp.QuoteMeta(start.Name) + rest, Kind: record.PatternTopic}
}

// namedTopic is JoinTopic for a probe, whose unknown topic has no name.
func namedTopic(parts ...connect.Value) record.Topic {
	if topic := JoinTopic(parts...); topic.Kind == record.ExactTopic && topic.Name != "" {
		return topic
	}
	return unknownTopic
}

// exactTopic is namedTopic for a connector that validates or repairs a name that Kafka would refuse.
func exactTopic(parts ...connect.Value) record.Topic {
	if topic := namedTopic(parts...); connect.IsLegalTopic(topic.Name) {
		return topic
	}
	return unknownTopic
}

func literal(text string) connect.Value { return connect.Value{Text: text} }

// unseen returns data of a schema whose value is unknown and not null.
func unseen(schema *record.Schema) record.Data {
	if schema.Type == record.StructType {
		return record.Data{Schema: schema, Value: unknownColumns(schema)}
	}
	return record.Data{Schema: schema, Value: unknownOf(schema, true)}
}

var someNumber = record.Number{Presence: record.Present, Unknown: true}
