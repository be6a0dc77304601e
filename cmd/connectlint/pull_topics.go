package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/javaregex"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/cmd/connectlint/internal/pull"
)

const mirrorSource = "org.apache.kafka.connect.mirror.MirrorSourceConnector"

// subscription is the topics that a connector reads or writes: names, or else patterns.
type subscription struct {
	names              []string
	patterns, excluded []string
}

func (c *pullCommand) subscription(connector *connect.Connector) (subscription, error) {
	if len(c.Topic) > 0 {
		return subscription{names: c.Topic}, nil
	}
	keys := []string{connect.TopicsKey, connect.TopicsRegexKey}
	if connector.Direction == report.Source {
		keys = []string{connect.TopicsKey, "topic", "kafka.topic", "topic.prefix"}
	}
	for _, key := range keys {
		switch value := connector.Config.Get(key); {
		case value.Text == "":
		case value.Unknown:
			return subscription{}, fmt.Errorf("%s is filled in at deployment, so the topics are unknown; name them with --topic", key)
		case key == connect.TopicsRegexKey:
			return subscription{patterns: []string{value.Text}}, nil
		case key == "topic.prefix" && strings.HasPrefix(connector.Component.FullClass(), "io.debezium."):
			return subscription{patterns: []string{regexp.QuoteMeta(value.Text) + `\..+`}}, nil
		case key == "topic.prefix":
			return subscription{patterns: []string{regexp.QuoteMeta(value.Text) + ".*"}}, nil
		case connector.Component.Is(mirrorSource):
			return subscription{patterns: value.Items(), excluded: connector.Component.Get("topics.exclude").Items()}, nil
		default:
			return subscription{names: value.Items()}, nil
		}
	}
	return subscription{}, fmt.Errorf("the config of %s names no topic; name one with --topic", connect.Quote(connector.Name))
}

// topics matches patterns against the cluster's topics, as Java does.
func (s subscription) topics(ctx context.Context, client *pull.Client) ([]string, error) {
	if len(s.names) > 0 {
		return slices.Compact(slices.Sorted(slices.Values(s.names))), nil
	}
	all, err := client.Topics(ctx)
	if err != nil {
		return nil, err
	}
	topics, err := matching(all, s.patterns)
	if err != nil {
		return nil, err
	}
	excluded, err := matching(topics, s.excluded)
	topics = slices.DeleteFunc(topics, func(topic string) bool { return slices.Contains(excluded, topic) })
	if err == nil && len(topics) == 0 {
		err = fmt.Errorf("no topic matches %s among the %d that this user has permission to see; name one with --topic", strings.Join(s.patterns, ", "), len(all))
	}
	return topics, err
}

func matching(topics, patterns []string) (matched []string, err error) {
	if len(patterns) == 0 {
		return nil, nil
	}
	text := strings.Join(patterns, "|")
	pattern, err := javaregex.Compile(text)
	for i := 0; err == nil && i < len(topics); i++ {
		var matches bool
		if matches, err = pattern.Matches(topics[i]); matches {
			matched = append(matched, topics[i])
		}
	}
	if err != nil {
		return nil, fmt.Errorf("matching topics with %s: %w; name them with --topic", connect.Quote(text), err)
	}
	return matched, nil
}
