package transform

import (
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/javaregex"
	"github.com/connectlint/connectlint/analyzer/record"
)

// maxCachedTopics bounds memory when an earlier router makes a topic for each record.
const maxCachedTopics = 1024

// perTopic remembers what a regular expression makes of each topic.
func perTopic[Answer any](ask func(record.Topic) (Answer, error)) func(record.Topic) (Answer, error) {
	answers := map[record.Topic]Answer{}
	return func(topic record.Topic) (Answer, error) {
		if answer, found := answers[topic]; found {
			return answer, nil
		}
		answer, err := ask(topic)
		if err == nil {
			if len(answers) == maxCachedTopics {
				clear(answers)
			}
			answers[topic] = answer
		}
		return answer, err
	}
}

var errUnknownMatch = fmt.Errorf("whether the topic matches is %w", record.ErrUnknown)

// matchesTopic is Matcher.matches. For a topic that is not exact, it answers only what holds for every name.
func matchesTopic(pattern *javaregex.Pattern, topic record.Topic) (bool, error) {
	switch {
	case topic.Kind == record.ExactTopic:
		matches, err := pattern.Matches(topic.Name)
		if err != nil {
			return false, errUnknownMatch
		}
		return matches, nil
	case matchesAnyTopic(pattern), topic.Kind == record.PatternTopic && topic.Name == pattern.String():
		return true, nil
	case topic.Kind == record.PatternTopic && startApart(pattern, topic.Name):
		return false, nil
	}
	return false, errUnknownMatch
}

func matchesAnyTopic(pattern *javaregex.Pattern) bool {
	return slices.Contains([]string{".*", ".+", "(.*)", "(.+)"}, strings.TrimSuffix(strings.TrimPrefix(pattern.String(), "^"), "$"))
}

// startApart tells whether two patterns' matches certainly begin differently.
func startApart(pattern *javaregex.Pattern, other string) bool {
	compiled, err := javaregex.Compile(other)
	if err != nil {
		return false
	}
	a, _ := pattern.LiteralPrefix()
	b, _ := compiled.LiteralPrefix()
	return !strings.HasPrefix(a, b) && !strings.HasPrefix(b, a)
}
