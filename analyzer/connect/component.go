package connect

import (
	"cmp"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/settings"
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
	// Assumption is what an inherited converter rests on, if its worker is merely nearby.
	Assumption string
	// Leaves are the parts of a record that an in-house transform is declared to pass on as they are.
	Leaves []settings.Part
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
	return catalog.SimpleName(c.Class.Text)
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

const defaultHeaderConverter = "org.apache.kafka.connect.storage.SimpleHeaderConverter"

// OrDefaultHeaderConverter takes an unseen worker to keep Kafka's default, as nearly all do.
func (c *Component) OrDefaultHeaderConverter() *Component {
	if !c.Inherited || !c.Class.Unknown || c.Class.Setting != nil {
		return c
	}
	standard := *c
	standard.Config, standard.Class = &Config{}, Value{Text: defaultHeaderConverter}
	return standard.identify(installed{})
}

// identify finds the plugin that the class names, and marks the secrets among its keys.
func (c *Component) identify(in installed) *Component {
	if !c.Class.Filled() {
		return c
	}
	var class string
	class, c.Variant = catalog.CutVariant(c.Class.Text)
	own := in.InHouse.Find(c.Kind, class)
	if own != nil {
		c.Plugin, c.Variant, c.Leaves = own.Behaviour, cmp.Or(c.Variant, own.Variant), own.Leaves
	} else if c.Plugin = catalog.Find(c.Kind, class); c.Plugin == nil {
		return c
	}
	c.Versions = in.versions(c.Plugin.Product, in.askedVersion(c))
	if c.Versions.Oldest == "" {
		c.Versions.Oldest = c.impliedOldest()
	}
	if own != nil || c.Kind == catalog.Connector || c.Kind == catalog.Converter {
		c.markSecrets()
	}
	return c
}

// markSecrets writes only what it changes, since connectors share their worker's settings.
func (c *Component) markSecrets() {
	for _, setting := range c.Config.Settings {
		if name, own := strings.CutPrefix(setting.Key, c.Prefix); own && !setting.Secret {
			if key := c.Plugin.Key(name); key != nil && key.Secret {
				setting.Secret = true
			}
		}
	}
}
