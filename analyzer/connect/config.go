package connect

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/document"
)

// Config is a map of settings.
type Config struct {
	// Settings are in file order, one for each key.
	Settings []*Setting
	// Shadowed are the settings that a later one with the same key replaces.
	Shadowed []*Setting
	// Withheld are the keys that are left out because they may be pieces of a secret.
	Withheld []document.Span
	// Partial tells that something we cannot see may add settings, so an absent key is unknown.
	Partial bool

	byKey map[string]*Setting
}

// NewConfig keeps the last setting of each key, as every reader of configs does.
func NewConfig(settings []Setting, partial bool) *Config {
	config := &Config{Partial: partial, byKey: make(map[string]*Setting, len(settings)), Settings: make([]*Setting, 0, len(settings))}
	for i := range settings {
		config.byKey[settings[i].Key] = &settings[i]
	}
	for i := range settings {
		setting := &settings[i]
		switch last := config.byKey[setting.Key]; {
		case len(document.Placeholders(setting.Key)) > 0:
			config.Partial = true
		case setting.isStraySecret():
			config.Withheld = append(config.Withheld, setting.KeySpan)
		case last == setting:
			config.Settings = append(config.Settings, setting)
		case !setting.Conditional && !last.Conditional:
			config.Shadowed = append(config.Shadowed, setting)
		}
	}
	for _, setting := range config.Settings {
		if setting.Unknown && !setting.Conditional && config.refersOnlyToGroups(setting) {
			setting.Unknown = false
		}
	}
	return config
}

// With returns the config with one more setting before the others.
func (c *Config) With(first Setting) *Config {
	settings := append(make([]Setting, 0, 1+len(c.Shadowed)+len(c.Settings)), first)
	for _, setting := range slices.Concat(c.Shadowed, c.Settings) {
		settings = append(settings, *setting)
	}
	return c.rebuilt(settings)
}

func (c *Config) rebuilt(settings []Setting) *Config {
	config := NewConfig(settings, c.Partial)
	config.Withheld = c.Withheld
	return config
}

// refersOnlyToGroups recognises a replacement whose every ${name} is a group of the regex beside it.
func (c *Config) refersOnlyToGroups(setting *Setting) bool {
	prefix, isReplacement := strings.CutSuffix(setting.Key, "replacement")
	regex := c.byKey[prefix+"regex"]
	if !isReplacement || regex == nil || setting.Kind == document.Unknown {
		return false
	}
	return !slices.ContainsFunc(Placeholders(setting.Key, setting.Value), func(at document.Range) bool {
		name, isVariable := strings.CutPrefix(setting.Value[at.Start:at.End-1], "${")
		return !isVariable || !strings.Contains(regex.Value, "(?<"+name+">")
	})
}

// Setting returns the setting with this key, or nil.
func (c *Config) Setting(key string) *Setting { return c.byKey[key] }

// Lacks tells whether a key is certainly absent.
func (c *Config) Lacks(key string) bool { return !c.Partial && c.byKey[key] == nil }

// Get returns a key's value, with no default.
func (c *Config) Get(key string) Value {
	setting := c.byKey[key]
	if setting == nil {
		return Value{Unknown: c.Partial}
	}
	unknown := setting.Unknown || setting.Kind == document.Map || setting.Kind == document.List
	return Value{Text: Trim(setting.Value), Unknown: unknown, Setting: setting}
}

// WithPrefix returns the settings whose keys start with a prefix, in file order.
func (c *Config) WithPrefix(prefix string) []*Setting {
	var found []*Setting
	for _, setting := range c.Settings {
		if strings.HasPrefix(setting.Key, prefix) {
			found = append(found, setting)
		}
	}
	return found
}
