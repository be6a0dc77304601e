package endpoint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
)

// settingsCheck collects the problems in one connector's settings.
type settingsCheck struct {
	*connect.Component
	problems *[]Problem
	// from is the first version that has the problems being added, if older ones do not.
	from catalog.Version
	// unproved tells that they rest on something else that the files do not show.
	unproved bool
}

// checkSettings makes an Endpoint's Check out of its parts.
func checkSettings(parts ...func(settingsCheck)) func(*connect.Connector) []Problem {
	return func(connector *connect.Connector) []Problem {
		var problems []Problem
		for _, part := range parts {
			part(settingsCheck{Component: connector.Component, problems: &problems})
		}
		return problems
	}
}

// since returns a check for problems that only this version and later ones have.
func (c settingsCheck) since(version catalog.Version) settingsCheck {
	c.from = version
	return c
}

// assumingDefault returns a check for problems that rest on a key's default, which other releases or forks change.
func (c settingsCheck) assumingDefault(key string) settingsCheck {
	c.unproved = c.Config.Setting(key) == nil
	return c
}

// conflict adds a problem that stops the connector. It sits on the first of the keys that is set.
func (c settingsCheck) conflict(message string, keys ...string) { c.add(Conflict, message, keys) }

// noEffect adds a problem that the connector runs with.
func (c settingsCheck) noEffect(message string, keys ...string) { c.add(NoEffect, message, keys) }

func (c settingsCheck) add(kind ProblemKind, message string, keys []string) {
	if c.from != "" && c.Versions.Before(c.from) {
		return
	}
	problem := Problem{Kind: kind, Message: message, Keys: slices.Clone(keys), Assumed: c.unproved}
	if c.from != "" && !c.Versions.AtLeast(c.from) {
		problem.Assumed, problem.Message = true, fmt.Sprintf("in version %s and later, %s", c.from, message)
	}
	for _, key := range slices.Backward(keys) {
		value := c.Get(key)
		problem.Assumed = problem.Assumed || value.Assumed
		if value.Setting != nil {
			problem.Setting = value.Setting
		}
	}
	*c.problems = append(*c.problems, problem)
}

// has tells whether a key is certainly set to something, even if we cannot see to what.
func (c settingsCheck) has(key string) bool {
	setting := c.Config.Setting(key)
	return setting != nil && !setting.Conditional && connect.Trim(setting.Value) != ""
}

// changes tells whether one of the catalog's keys is known to be set, and not to its default.
func (c settingsCheck) changes(key string) bool {
	value := c.Config.Get(key)
	return value.Filled() && !value.Is(c.Plugin.Key(key).Default)
}

// shows words a key's value, as in `pk.mode is "none" by default`.
func (c settingsCheck) shows(key string) string { return showsKey(c.Component, key) }

func showsKey(c *connect.Component, key string) string {
	value := c.Get(key)
	if value.Setting == nil {
		return key + " is " + connect.Quote(value.Text) + " by default"
	}
	return key + " is " + value.Setting.Quoted()
}

// needs reports, once, those of the needed keys that are blank. The caller knows that key's value needs them.
func (c settingsCheck) needs(key, outcome string, needed ...string) {
	var missing []string
	for _, other := range needed {
		if c.Config.Get(other).Empty() {
			missing = append(missing, other)
		}
	}
	pronoun := "it"
	if len(missing) > 1 {
		pronoun = "them"
	}
	if missing != nil {
		c.conflict(fmt.Sprintf("%s without %s, so %s; set %s", c.shows(key), strings.Join(missing, " and "), outcome, pronoun), append([]string{key}, missing...)...)
	}
}

// together reports one of two keys that is set without the other.
func (c settingsCheck) together(one, other, outcome string) {
	if c.Config.Lacks(one) {
		one, other = other, one
	}
	if c.has(one) && c.Config.Lacks(other) {
		c.conflict(fmt.Sprintf("%s is set without %s, so %s; set both or neither", one, other, outcome), one, other)
	}
}

// clash reports two values that exclude each other.
func (c settingsCheck) clash(key, other, outcome, fix string) {
	c.conflict(fmt.Sprintf("%s while %s, so %s; %s", c.shows(key), c.shows(other), outcome, fix), key, other)
}

// ignored reports a key, if it is set, that another's value keeps from working.
func (c settingsCheck) ignored(key, because, fix string) {
	if c.changes(key) {
		c.noEffect(fmt.Sprintf("%s has no effect, because %s; %s, or remove it", key, c.shows(because), fix), key, because)
	}
}

// What a conflict leads to.
const (
	isRejected     = "the connector is rejected"
	failsAtStart   = "the connector fails at start"
	sinkFailsOnPut = "the first record stops the task"
)

// exceeds tells whether a value is known to be a number above a limit.
func exceeds(value connect.Value, limit int64) bool {
	number, known := value.Int()
	return known && number > limit
}

// checkTopicMap finds a list of topic:table pairs that names a topic which the sink does not read, and leaves out one that it does.
func checkTopicMap(c settingsCheck, key string) {
	topics, pairs := knownItems(c.Get(connect.TopicsKey)), knownItems(c.Get(key))
	var mapped []string
	for _, pair := range pairs {
		if topic, _, isPair := strings.Cut(pair, ":"); isPair {
			mapped = append(mapped, strings.TrimSpace(topic))
		}
	}
	stray := slices.IndexFunc(mapped, func(topic string) bool { return connect.IsLegalTopic(topic) && !slices.Contains(topics, topic) })
	left := slices.IndexFunc(topics, func(topic string) bool { return !mayMatch(mapped, topic) })
	if stray >= 0 && left >= 0 && c.Config.Lacks(connect.TransformsKey) {
		c.noEffect(fmt.Sprintf("%s names %s, which the sink does not read, so %s goes to a table of its own name; correct the topic",
			key, connect.Quote(mapped[stray]), connect.Quote(topics[left])), key, connect.TopicsKey)
	}
}
