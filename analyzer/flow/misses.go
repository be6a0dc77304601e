package flow

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/record"
)

// Miss is a topic that a sink lists, and the way of a row to the one that it probably meant.
type Miss struct {
	Topic  string
	Writer *Journey
}

// nearest returns a row that is written to a topic with a name like this one, or nil.
func (s *topicSet) nearest(topic string) *Journey {
	if s == nil {
		return nil
	}
	for i, likeness := range likenessesOf(topic) {
		// Two names that each lose a part are tables of different schemas.
		if writer := s.likenesses()[likeness]; writer != nil && (i == 0 || likeness == bare(writer.Written.Topic.Name)) {
			return writer
		}
	}
	return nil
}

// byLikeness files rows under the names that they have before and after routing.
func (s *topicSet) byLikeness() map[string]*Journey {
	filed := map[string]*Journey{}
	for _, name := range s.names().sorted {
		journey := s.exact[name][0]
		if journey.Probe.Event != endpoint.Row {
			continue
		}
		likenesses := likenessesOf(name)
		if before := journey.Probe.Record.Topic; before.Kind == record.ExactTopic {
			likenesses = append(likenesses, likenessesOf(before.Name)[0])
		}
		for _, likeness := range likenesses {
			filed[likeness] = journey
		}
	}
	return filed
}

// likenessesOf returns a name without its case and punctuation, and then without each of its inner parts.
func likenessesOf(topic string) []string {
	parts := strings.Split(topic, ".")
	likenesses := []string{bare(topic)}
	for i := 1; i < len(parts)-1; i++ {
		likenesses = append(likenesses, bare(strings.Join(parts[:i], "")+strings.Join(parts[i+1:], "")))
	}
	return likenesses
}

func bare(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("._-", r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}
