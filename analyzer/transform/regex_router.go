package transform

import (
	"errors"
	"fmt"
	"strings"

	"github.com/connectlint/connectlint/analyzer/javaregex"
	"github.com/connectlint/connectlint/analyzer/record"
)

type regexRouter struct {
	pattern     *javaregex.Pattern
	replacement string
}

// rerouting is where a topic's records go.
type rerouting struct {
	topic  record.Topic
	missed bool
}

func newRegexRouter(o *options) Transform {
	route := perTopic(regexRouter{o.pattern("regex"), o.text("replacement")}.route)
	return func(r *record.Record, notes *record.Notes) (bool, error) {
		to, err := route(r.Topic)
		if r.Topic = to.topic; to.missed {
			notes.Skip(record.NoMatch, "regex", "")
		}
		return true, err
	}
}

func (router regexRouter) route(topic record.Topic) (rerouting, error) {
	unknown := rerouting{topic: record.Topic{Kind: record.UnknownTopic}}
	switch matches, err := matchesTopic(router.pattern, topic); {
	case err != nil && topic.Kind == record.ExactTopic:
		return unknown, err
	case err != nil:
		return unknown, nil
	case !matches:
		return rerouting{topic, true}, nil
	case topic.Kind == record.ExactTopic:
		return router.replace(topic.Name)
	case !matchesAnyTopic(router.pattern):
		return unknown, nil
	}
	// The whole name is replaced, so the result is known if two names give the same.
	one, err := router.replace("a")
	if other, _ := router.replace("b"); one != other {
		return unknown, nil
	}
	return one, err
}

// replace searches afresh, so it may replace less than the full match.
func (router regexRouter) replace(topic string) (rerouting, error) {
	name, err := router.pattern.ReplaceFirst(topic, router.replacement)
	if thrown, threw := errors.AsType[*javaregex.ReplacementError](err); threw {
		fault := record.Faultf(record.BadConfig, "replacement", `"replacement" cannot be expanded: %s`, thrown.Description)
		fault.Exception = illegalArgumentException
		if strings.HasPrefix(thrown.Description, "No group ") && !strings.Contains(thrown.Description, "{") {
			fault.Exception = "java.lang.IndexOutOfBoundsException"
		}
		return rerouting{}, withFix(fault, `refer only to groups that "regex" has, as $1 or ${name}`)
	}
	if err != nil {
		return rerouting{}, fmt.Errorf("the new topic is %w", record.ErrUnknown)
	}
	return rerouting{topic: record.Exact(name)}, nil
}
