package change

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/report"
)

const offsetTopicKey = "offset.storage.topic"

// inherited holds the worker's settings that take effect on a connector, other than its converters.
func inherited(c *connect.Connector) map[string]connect.Inheritance {
	all := map[string]connect.Inheritance{}
	for _, setting := range c.Inheritances() {
		if !slices.ContainsFunc(c.Converters(), func(converter *connect.Component) bool { return strings.HasPrefix(setting.Key+".", converter.Prefix) }) {
			all[setting.Key] = setting
		}
	}
	for _, key := range []string{connect.BrokersKey, offsetTopicKey} {
		if setting := c.Worker.Config.Setting(key); setting != nil && (key == connect.BrokersKey || c.Direction == report.Source) {
			all[key] = connect.Inheritance{Setting: setting, Described: true}
		}
	}
	return all
}

func compareWorkers(old, now *connect.Connector) (changes []settingChange) {
	if old.Worker == nil || now.Worker == nil {
		return nil
	}
	was, is := inherited(old), inherited(now)
	keys := slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(is))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		change := settingChange{key: key, origin: fromWorker, old: old.Worker.Config.Get(key), now: now.Worker.Config.Get(key)}
		change.secret = !was[key].Described && !is[key].Described
		// Among several possible workers, a value on which they differ is unknown and blank.
		undecided := change.old.Unknown && change.old.Text == "" || change.now.Unknown && change.now.Text == ""
		if !undecided && !sameValue(change.old, change.now, catalog.Worker().Key(key)) {
			changes = append(changes, change)
		}
	}
	return changes
}

// upgrades tells whether a plugin's version is known on both sides, and differs.
func upgrades(old, now *connect.Component) bool {
	known := func(c *connect.Component) bool {
		return c.Plugin != nil && c.Versions.Oldest != "" && c.Versions.Oldest == c.Versions.Newest
	}
	return known(old) && known(now) && old.Plugin.Product == now.Plugin.Product && old.Versions.Newest.Compare(now.Versions.Newest) != 0
}

func productOf(c *connect.Component) string { return cmp.Or(c.Plugin.Product, "kafka") }

func release(c *connect.Component) string {
	if c.Plugin == nil {
		return ""
	}
	return productOf(c) + " " + connect.Shorten(string(c.Versions.Newest), 40)
}

// upgradeOf words a new version, as in "debezium 2.7 → 3.2".
func upgradeOf(old, now *connect.Component) string {
	return release(old) + " → " + connect.Shorten(string(now.Versions.Newest), 40)
}

// compareWrappers compares what stands around the settings, such as a resource's state and labels.
// Between two dialects, only what says whether the connector runs has a counterpart.
func compareWrappers(old, now *connect.Connector) (changes []settingChange) {
	was, is := wrapperOf(old), wrapperOf(now)
	keys := slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(is))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		comparable := old.Dialect == now.Dialect && key != "apiVersion" || slices.Contains(stateKeys, key)
		if comparable && !sameValue(was[key], is[key], nil) {
			// An annotation may hold anything, such as a copy of the config.
			changes = append(changes, settingChange{key: key, old: was[key], now: is[key], secret: strings.HasPrefix(key, "metadata.annotations.")})
		}
	}
	return changes
}

var stateKeys = []string{"spec.state", "spec.pause", "initial_state"}

func wrapperOf(c *connect.Connector) map[string]connect.Value {
	taken := map[document.Span]bool{}
	for _, setting := range slices.Concat(c.Config.Settings, c.Config.Shadowed, c.Dropped) {
		taken[setting.KeySpan] = true
	}
	for _, key := range c.Config.Withheld {
		taken[key] = true
	}
	values := map[string]connect.Value{}
	var walk func(key string, entry document.Entry)
	walk = func(key string, entry document.Entry) {
		switch node := entry.Value; {
		case node == nil:
		case node.Kind == document.Map:
			for _, inner := range node.Entries {
				if !taken[inner.KeySpan] {
					walk(strings.TrimPrefix(key+"."+inner.Key, "."), inner)
				}
			}
		case node.Kind == document.List:
			for i, item := range node.Items {
				walk(key+"."+strconv.Itoa(i), document.Entry{KeySpan: item.Span, Value: item})
			}
		case entry.KeySpan.File != nil:
			values[key] = connect.Value{Text: node.Text, Setting: new(connect.NewSetting(key, &entry))}
		}
	}
	walk("", document.Entry{Value: c.Node})
	return values
}

// sameTemplate tells whether the parts of a definition that we cannot evaluate are as they were.
func sameTemplate(old, now *connect.Connector) bool {
	templated := func(c *connect.Connector) bool {
		return c.Config.Partial || slices.ContainsFunc(c.Config.Settings, func(s *connect.Setting) bool { return s.Conditional })
	}
	return !templated(old) && !templated(now) || slices.Equal(strings.Fields(old.File().Text), strings.Fields(now.File().Text))
}
