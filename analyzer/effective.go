package analyzer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

// effectiveSettings lists what a connector runs with, by key.
func effectiveSettings(c *connect.Connector) []report.Setting {
	var all []report.Setting
	listed := map[string]bool{}
	add := func(setting report.Setting) {
		if !listed[setting.Key] {
			listed[setting.Key], all = true, append(all, setting)
		}
	}
	for _, setting := range c.Config.Settings {
		isIgnored := func(converter *connect.Component) bool {
			return converter.Inherited && strings.HasPrefix(setting.Key, converter.Prefix) && c.Component.Plugin.Key(setting.Key) == nil
		}
		if !slices.ContainsFunc(c.Converters(), isIgnored) {
			add(effective(setting, report.FromConnector))
		}
	}
	for _, inherited := range c.Inheritances() {
		setting := effective(inherited.Setting, report.FromWorker)
		if !inherited.Described {
			setting.Value = connect.Redacted
		}
		setting.Assumed = c.WorkerAssumption != ""
		add(setting)
	}
	for _, converter := range c.Converters() {
		if converter.Inherited && converter.Class.Unknown {
			add(report.Setting{Key: converter.Name, Origin: report.FromWorker, Unknown: true})
		} else if converter.Inherited {
			add(report.Setting{Key: converter.Name, Value: converter.Class.Text, Origin: report.FromDefault, Assumed: converter.Assumption != ""})
		}
	}
	for _, component := range append(c.Components(), c.Framework) {
		for _, setting := range defaultsOf(component) {
			add(setting)
		}
	}
	slices.SortFunc(all, func(a, b report.Setting) int { return cmp.Compare(a.Key, b.Key) })
	return all
}

func effective(setting *connect.Setting, origin report.Origin) report.Setting {
	return report.Setting{Key: connect.Safe(setting.Key), Value: setting.Shown(), Origin: origin, Location: locate(setting.KeySpan), Unknown: setting.Unknown}
}

func defaultsOf(component *connect.Component) (defaults []report.Setting) {
	if component.Plugin == nil {
		return nil
	}
	for i := range component.Plugin.Keys {
		key := &component.Plugin.Keys[i]
		value := component.Get(key.Name)
		if value.Setting == nil && value.Filled() && !key.Secret && component.Versions.Presence(key.Lifetime) == connect.Present {
			defaults = append(defaults, report.Setting{
				Key: connect.Safe(component.Prefix + key.Name), Value: value.Text, Origin: report.FromDefault, Assumed: value.Assumed || component.Assumption != "",
			})
		}
	}
	return defaults
}
