package flow

import (
	"testing"

	"github.com/connectlint/connectlint/analyzer/record"
)

func TestPatternsReadAsWildcards(t *testing.T) {
	for pattern, want := range map[string]string{
		`shop\.public\..+`:          "shop.public.*",
		`shop\.[^.]+\.[^.]+`:        "shop.*.*",
		`^shop\.(public.order_.*)$`: "shop.public.order_*",
		`log-\d{4}\d{2}-(eu|us)`:    "log-*-*",
		`a(?!b).*`:                  `a(?!b).*`,
	} {
		if got := TopicName(record.Topic{Name: pattern, Kind: record.PatternTopic}); got != want {
			t.Errorf("%s reads as %s, want %s", pattern, got, want)
		}
	}
}
