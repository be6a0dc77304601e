package rules

import (
	"slices"
	"strings"
)

// Classes and keys that several rules name.
const (
	kafkaTransforms   = "org.apache.kafka.connect.transforms."
	filterClass       = kafkaTransforms + "Filter"
	maskFieldClass    = kafkaTransforms + "MaskField"
	regexRouterClass  = kafkaTransforms + "RegexRouter"
	replaceFieldClass = kafkaTransforms + "ReplaceField"

	logErrorsKey     = "errors.log.enable"
	deadLetterPrefix = "errors.deadletterqueue."
	creationPrefix   = "topic.creation."
	groupsKey        = creationPrefix + "groups"
	registryURLKey   = "schema.registry.url"
)

var clients = []string{"producer", "consumer", "admin"}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func hasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
