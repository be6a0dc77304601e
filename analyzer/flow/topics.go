package flow

import (
	"maps"
	"slices"
	"sync"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/javaregex"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// topicIndex holds the probes that reach a topic: by environment, and again across the folders
// that name the same deployment stage.
type topicIndex struct {
	local, wider map[connect.Environment]*topicSet
	// declared holds what applications write, by the name of the environment.
	declared map[string]*topicSet
}

type topicSet struct {
	exact map[string][]*Journey
	// names are the keys of exact. They are indexed only when a sink subscribes by pattern.
	names func() *nameIndex
	// patterns are filed under their literal prefix.
	patterns map[string][]*Journey
	// likenesses is made only when a sink finds no writer.
	likenesses func() map[string]*Journey
}

func indexTopics(routes []*Route) topicIndex {
	index := topicIndex{local: map[connect.Environment]*topicSet{}, wider: map[connect.Environment]*topicSet{}}
	for _, route := range routes {
		for _, journey := range route.Journeys {
			if journey.Outcome == report.Delivered {
				setFor(index.local, route.Environment).add(journey)
				setFor(index.wider, route.Environment.Wider()).add(journey)
			}
		}
	}
	return index
}

func newTopicSet() *topicSet {
	set := &topicSet{exact: map[string][]*Journey{}, patterns: map[string][]*Journey{}}
	set.names = sync.OnceValue(func() *nameIndex { return &nameIndex{sorted: slices.Sorted(maps.Keys(set.exact))} })
	set.likenesses = sync.OnceValue(set.byLikeness)
	return set
}

func setFor(sets map[connect.Environment]*topicSet, environment connect.Environment) *topicSet {
	if sets[environment] == nil {
		sets[environment] = newTopicSet()
	}
	return sets[environment]
}

func (s *topicSet) add(journey *Journey) {
	switch topic := journey.Written.Topic; topic.Kind {
	case record.ExactTopic:
		s.exact[topic.Name] = append(s.exact[topic.Name], journey)
	case record.PatternTopic:
		// A pattern with no prefix would claim every topic.
		if prefix := literalPrefix(topic.Name); prefix != "" {
			s.patterns[prefix] = append(s.patterns[prefix], journey)
		}
	}
}

// written returns the probes on a topic: those that name it, else those whose pattern allows it.
func (s *topicSet) written(topic string) []*Journey {
	if s == nil {
		return nil
	}
	if named := s.exact[topic]; named != nil || len(s.patterns) == 0 {
		return named
	}
	var allowed []*Journey
	for end := 0; end <= len(topic); end++ {
		for _, journey := range s.patterns[topic[:end]] {
			if matches(journey.Written.Topic.Name, topic) {
				allowed = append(allowed, journey)
			}
		}
	}
	return allowed
}

// matching returns the exact topics that a subscription takes, up to maxTopicsPerSink.
func (s *topicSet) matching(subscription string) []string {
	pattern, err := javaregex.Compile(subscription)
	if s == nil || err != nil {
		return nil
	}
	var topics []string
	for _, name := range s.names().candidates(pattern) {
		if len(topics) == maxTopicsPerSink {
			break
		}
		if taken, _ := pattern.Matches(name); taken {
			topics = append(topics, name)
		}
	}
	return topics
}

func literalPrefix(pattern string) string {
	compiled, err := javaregex.Compile(pattern)
	if err != nil {
		return ""
	}
	prefix, _ := compiled.LiteralPrefix()
	return prefix
}

func matches(pattern, topic string) bool {
	compiled, err := javaregex.Compile(pattern)
	if err != nil {
		return false
	}
	matched, _ := compiled.Matches(topic)
	return matched
}
