package connect

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
)

// Component is one use of a plugin: the connector itself, a transform, a predicate or a converter.
type Component struct {
	Kind catalog.Kind
	// Name is an alias, a converter's key such as "value.converter", or the connector's name.
	Name string
	// Config holds its keys, each after Prefix.
	Config *Config
	Prefix string
	// Class is the value that names the plugin.
	Class Value
	// Plugin is nil when the catalog does not know the class.
	Plugin *catalog.Plugin
	// Variant is "Key" or "Value" for a class that ends in $Key or $Value.
	Variant  string
	Versions Versions
	// Inherited marks a converter that the connector does not set.
	Inherited bool
	// Gate is a transform's predicate, or nil.
	Gate *Gate
}

// Gate is the predicate that a transform names.
type Gate struct {
	// Alias is read untrimmed, as ConnectorConfig reads it.
	Alias Value
	// Predicate is nil when the alias is unknown or is not in the predicates list.
	Predicate *Component
	// Negate is read untrimmed too, so "true " is false.
	Negate Value
}

// Get returns the value of one of the plugin's keys, or its default.
func (c *Component) Get(key string) Value {
	value := c.Config.Get(c.Prefix + key)
	if value.Setting != nil || value.Unknown {
		return value
	}
	if known := c.Plugin.Key(key); known != nil {
		value.Text = known.Default
		for _, former := range known.FormerDefaults {
			if c.Versions.Before(former.Before) {
				value.Text = former.Value
				break
			}
			value.Assumed = value.Assumed || !c.Versions.AtLeast(former.Before)
		}
	}
	return value
}

// Is tells whether the component is the catalog's plugin with one of these full names.
func (c *Component) Is(classes ...string) bool {
	for _, class := range classes {
		if c.Plugin != nil && c.Plugin.Class == class {
			return true
		}
	}
	return false
}

// ShortClass returns the class as written, without its package.
func (c *Component) ShortClass() string {
	if c.Class.Unknown {
		return c.Class.Text
	}
	return c.Class.Text[strings.LastIndexByte(c.Class.Text, '.')+1:]
}

// FullClass returns the class as Java names it, with any alias resolved.
func (c *Component) FullClass() string {
	switch {
	case c.Plugin == nil:
		return c.Class.Text
	case c.Variant != "":
		return c.Plugin.Class + "$" + c.Variant
	}
	return c.Plugin.Class
}

// OrDefaultHeaderConverter takes an unseen worker to keep Kafka's default, as nearly all do.
func (c *Component) OrDefaultHeaderConverter() *Component {
	if !c.Inherited || !c.Class.Unknown {
		return c
	}
	standard := *c
	standard.Config, standard.Class = &Config{}, Value{Text: "org.apache.kafka.connect.storage.SimpleHeaderConverter"}
	return standard.identify(nil)
}

// identify finds the plugin that the class names, and marks the secrets among its keys.
func (c *Component) identify(pinned map[string]catalog.Version) *Component {
	if !c.Class.Filled() {
		return c
	}
	class := c.Class.Text
	if outer, nested, found := strings.Cut(class, "$"); found && (nested == "Key" || nested == "Value") {
		class, c.Variant = outer, nested
	}
	if c.Plugin = catalog.Find(c.Kind, class); c.Plugin == nil {
		return c
	}
	c.Versions = versionsOf(c.Plugin.Product, pinned)
	if c.Versions.Oldest == "" {
		c.Versions.Oldest = c.impliedOldest()
	}
	if c.Kind == catalog.Connector || c.Kind == catalog.Converter {
		for _, setting := range c.Config.Settings {
			if name, own := strings.CutPrefix(setting.Key, c.Prefix); own && !setting.Secret {
				key := c.Plugin.Key(name)
				setting.Secret = key != nil && (key.Secret || key.Type == catalog.Password)
			}
		}
	}
	return c
}
