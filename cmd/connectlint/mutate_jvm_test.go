//go:build jvm

package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// original is a valid config.
type original struct {
	name   string
	config properties
	// keys are those to mutate. Each line of conflicts is a setting that may not go with the others.
	keys, conflicts []string
}

// addressKeys are never mutated, so that the worker connects to the test's own servers and nothing else.
var addressKeys = []string{"database.hostname", "database.port", "schema.history.internal.kafka.bootstrap.servers"}

var (
	wrongTypes   = []string{"maybe", "yes", "-1", "0", "-7", "1.5", "10s", "99999999999", "true", "a b", "a:b:c"}
	badRegexes   = []string{"(", "[a-", "*.x", `x\`, "a{2,1}", `\p{Nope}`, "(?<1>a)"}
	wrongClasses = []string{
		"java.lang.String", "com.example.Absent", jsonConverter, "org.apache.kafka.connect.storage.SimpleHeaderConverter",
		"org.apache.kafka.connect.storage.Converter", "org.apache.kafka.common.serialization.StringSerializer",
		"org.apache.kafka.connect.transforms.Cast", "org.apache.kafka.connect.transforms.Filter$Value", "org.apache.kafka.connect.transforms.RegexRouter",
		"org.apache.kafka.connect.transforms.predicates.RecordIsTombstone", "io.debezium.transforms.ExtractNewRecordState",
	}
)

func pick[T any](dice *rand.Rand, choices []T) T { return choices[dice.IntN(len(choices))] }

// mutate makes one mistake in a config, and describes it.
func (o original) mutate(dice *rand.Rand) (config properties, change string) {
	config = maps.Clone(o.config)
	key := pick(dice, o.keys)
	switch kind := dice.IntN(14); {
	case kind == 0:
		delete(config, key)
		return config, "without " + key
	case kind == 1:
		wrong := pick(dice, []string{misspell(dice, key), strings.ToUpper(key[:1]) + key[1:], key + " "})
		delete(config, key)
		config[wrong] = o.config[key]
		return config, fmt.Sprintf("%q for %s", wrong, key)
	case kind == 2:
		config[key] = pick(dice, []any{nil, "", "", " "})
	case kind == 3 && len(o.conflicts) > 0:
		var value string
		key, value, _ = strings.Cut(pick(dice, o.conflicts), "=")
		config[key] = value
	default:
		config[key] = spoil(dice, key, config.text(key))
	}
	return config, fmt.Sprintf("%s=%#v", key, config[key])
}

func spoil(dice *rand.Rand, key, value string) string {
	first, _, _ := strings.Cut(value, ",")
	choices := []string{
		misspell(dice, value), pick(dice, wrongTypes), pick(dice, wrongTypes),
		// In capitals, a word with an underscore would pass for a name that a script fills in.
		pick(dice, []string{strings.ToUpper(value[:1]) + value[1:], strings.ToLower(value), strings.ReplaceAll(strings.ToUpper(value), "_", "-")}),
		pick(dice, []string{" " + value, value + " ", strings.ReplaceAll(value, ",", " , "), strings.ReplaceAll(value, ",", " ")}),
		pick(dice, []string{value + ",", "," + value, value + ",," + first, ","}),
		value + "," + first,
	}
	switch {
	case strings.HasPrefix(value, "org.") || strings.HasPrefix(value, "io.") || key == "connector.class":
		choices = append(choices, pick(dice, wrongClasses), pick(dice, wrongClasses), value[strings.LastIndex(value, ".")+1:])
	case slices.ContainsFunc([]string{"regex", "pattern", "clude"}, func(word string) bool { return strings.Contains(key, word) }):
		choices = append(choices, pick(dice, badRegexes), pick(dice, badRegexes), pick(dice, badRegexes))
	}
	return pick(dice, choices)
}

// misspell drops or doubles a character.
func misspell(dice *rand.Rand, text string) string {
	at := dice.IntN(len(text))
	return text[:at] + strings.Repeat(text[at:at+1], 2*dice.IntN(2)) + text[at+1:]
}
