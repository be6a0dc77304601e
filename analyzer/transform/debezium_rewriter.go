package transform

import (
	"errors"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/javaregex"
	"github.com/connectlint/connectlint/analyzer/record"
)

// rewriter is RegexRouter under the keys of one of Debezium's transforms.
type rewriter struct {
	regexRouter
	rewrite func(record.Topic) (rerouting, error)
}

func (o *options) rewriter(patternKey, replacementKey string) *rewriter {
	pattern, err := javaregex.Compile(o.raw(patternKey))
	if err != nil {
		o.pattern(patternKey)
		o.giveUp(connect.Quote(o.Prefix + patternKey))
	}
	router := regexRouter{pattern, o.raw(replacementKey)}
	return &rewriter{router, perTopic(func(topic record.Topic) (rerouting, error) {
		to, err := router.route(topic)
		if fault, threw := errors.AsType[*record.Fault](err); threw {
			keys := strings.NewReplacer(`"regex"`, connect.Quote(patternKey), `"replacement"`, connect.Quote(replacementKey))
			fault.Key, fault.Message, fault.Fix = replacementKey, keys.Replace(fault.Message), keys.Replace(fault.Fix)
		}
		return to, err
	})}
}
