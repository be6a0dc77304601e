// Package catalog holds what is known of each Kafka Connect plugin, as embedded data.
package catalog

import "github.com/connectlint/connectlint/analyzer/report"

// Kind is the interface that a plugin implements.
type Kind string

// The kinds of plugin.
const (
	Connector Kind = "connector"
	Transform Kind = "transform"
	Predicate Kind = "predicate"
	Converter Kind = "converter"
)

// Plugin describes one class. The settings declare in-house plugins in the same form.
type Plugin struct {
	// Class is the full name, without $Key or $Value.
	Class string `json:"class" yaml:"class"`
	Kind  Kind   `json:"kind" yaml:"kind"`
	// Product names the release line whose versions Since and Removed use, such as "kafka".
	Product   string           `json:"product,omitempty" yaml:"product"`
	Direction report.Direction `json:"direction,omitempty" yaml:"direction"`
	// Variants tells that the class is abstract, and that only its $Key and $Value can be used.
	Variants bool `json:"variants,omitempty" yaml:"variants"`
	Lifetime `yaml:",inline"`
	// Keys are all the keys that the plugin reads, in any version. A plugin with Open set reads others too.
	Keys []Key `json:"keys,omitempty" yaml:"keys"`
	Open bool  `json:"open,omitempty" yaml:"open"`
	// Prefixes start the keys that the plugin hands on to a driver or a client, such as "database.".
	Prefixes []string `json:"prefixes,omitempty" yaml:"prefixes"`
	// PrefixLists are keys that list names, each of which is then a prefix: Debezium's converters=isbn allows isbn.type.
	PrefixLists []string `json:"prefixLists,omitempty" yaml:"prefixLists"`
	// CheckedAtStart tells that a bad or missing key is accepted at submit and fails the task's start.
	CheckedAtStart bool `json:"checkedAtStart,omitempty" yaml:"checkedAtStart"`
	// KnownFrom tells how far the description can be trusted.
	KnownFrom Evidence `json:"knownFrom,omitempty" yaml:"-"`

	// byName is nil in a plugin that the settings declare.
	byName map[string]*Key
}

// Key returns the key of that name, or nil. A nil plugin has no keys.
func (p *Plugin) Key(name string) *Key {
	if p == nil {
		return nil
	}
	if p.byName != nil {
		return p.byName[name]
	}
	for i := range p.Keys {
		if p.Keys[i].Name == name {
			return &p.Keys[i]
		}
	}
	return nil
}

// Evidence is what a plugin's description was taken from.
type Evidence string

// The kinds of evidence, strongest first.
const (
	RealClass     Evidence = "class"
	SourceCode    Evidence = "source"
	Documentation Evidence = "documentation"
)

// Lifetime is the range of a product's versions that have a class, a key or a value.
type Lifetime struct {
	Since Version `json:"since,omitempty" yaml:"since"`
	// Removed is the first version without it.
	Removed Version `json:"removed,omitempty" yaml:"removed"`
	// ReplacedBy is its new name.
	ReplacedBy string `json:"replacedBy,omitempty" yaml:"replacedBy"`
}

// Type is a ConfigDef type.
type Type string

// The types of ConfigDef.
const (
	String   Type = "string"
	Boolean  Type = "boolean"
	Short    Type = "short"
	Int      Type = "int"
	Long     Type = "long"
	Double   Type = "double"
	List     Type = "list"
	Class    Type = "class"
	Password Type = "password"
)

// Key describes one setting. Its constraints are only those that the plugin really enforces.
type Key struct {
	Name string `json:"name" yaml:"name"`
	// Type is empty for a string.
	Type     Type   `json:"type,omitempty" yaml:"type"`
	Default  string `json:"default,omitempty" yaml:"default"`
	Required bool   `json:"required,omitempty" yaml:"required"`
	// RequiredSince is the first version that enforces Required, if older ones have the key and do not.
	RequiredSince Version `json:"requiredSince,omitempty" yaml:"requiredSince"`
	// Secret marks a key whose whole value is a credential. Every Password is one.
	Secret bool `json:"secret,omitempty" yaml:"secret"`
	// Values are the choices in any version; for a list, of each item.
	Values     []string `json:"values,omitempty" yaml:"values"`
	IgnoreCase bool     `json:"ignoreCase,omitempty" yaml:"ignoreCase"`
	// ValueLifetimes holds the choices that some versions lack.
	ValueLifetimes map[string]Lifetime `json:"valueLifetimes,omitempty" yaml:"valueLifetimes"`
	// FormerDefaults are oldest first.
	FormerDefaults []FormerDefault `json:"formerDefaults,omitempty" yaml:"formerDefaults"`
	Min            *float64        `json:"min,omitempty" yaml:"min"`
	Max            *float64        `json:"max,omitempty" yaml:"max"`
	NonEmpty       bool            `json:"nonEmpty,omitempty" yaml:"nonEmpty"`
	// Distinct marks a list that refuses empty and repeated items.
	Distinct bool `json:"distinct,omitempty" yaml:"distinct"`
	// DistinctSince is the first version that enforces Distinct, if older ones do not.
	DistinctSince Version `json:"distinctSince,omitempty" yaml:"distinctSince"`
	// CheckedAtStart is as a plugin's, for this key alone.
	CheckedAtStart bool `json:"checkedAtStart,omitempty" yaml:"checkedAtStart"`
	// Regex marks a Java regular expression; for a list, each item is one.
	Regex    bool `json:"regex,omitempty" yaml:"regex"`
	Lifetime `yaml:",inline"`
}

// FormerDefault is the default that a key had before a version.
type FormerDefault struct {
	Before Version `json:"before" yaml:"before"`
	Value  string  `json:"value" yaml:"value"`
}
