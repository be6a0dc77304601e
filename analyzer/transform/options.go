package transform

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/javaregex"
	"github.com/connectlint/connectlint/analyzer/record"
)

// options reads a plugin's settings and keeps the first thing wrong with them, so that a builder
// can read them all and check once.
type options struct {
	*connect.Component
	err error
}

// configured makes a builder out of a function that reads options, after ConfigDef's own checks.
func configured(build func(*options) Transform) builder {
	return func(component *connect.Component, _ *convert.Schemas) (Transform, error) {
		return configure(component, build)
	}
}

func configure[Plugin any](component *connect.Component, build func(*options) Plugin) (none Plugin, _ error) {
	o := &options{Component: component}
	o.checkClass()
	for i := range o.Plugin.Keys {
		o.checkKey(&o.Plugin.Keys[i])
	}
	if plugin := build(o); o.err == nil {
		return plugin, nil
	}
	return none, o.err
}

// refuse is a ConfigException. It does nothing once a setting was unknown or at fault.
func (o *options) refuse(key, fix, format string, args ...any) {
	if o.err == nil {
		fault := record.Faultf(record.BadConfig, key, format, args...)
		fault.Fix, fault.Exception = fix, configException
		o.err = fault
	}
}

func (o *options) checkClass() {
	switch {
	case o.Plugin.Variants && o.Variant == "":
		o.refuse("type", "add $Value or $Key to its name", "the class is abstract")
	case !o.Plugin.Variants && o.Variant != "":
		o.refuse("type", "remove $"+o.Variant, "the class has no $Key and $Value variants")
	case o.Versions.Presence(o.Plugin.Lifetime) == connect.Absent:
		o.refuse("type", "use a version that has it", "version %s has no such class", o.Versions.Newest)
	}
}

// checkKey is ConfigDef.parseValue, as far as the catalog describes the key.
func (o *options) checkKey(key *catalog.Key) {
	value := o.Get(key.Name)
	if value.Unknown || !o.reads(key.Name) {
		return
	}
	_, notInt := strconv.ParseInt(value.Text, 10, 32)
	switch {
	case value.Setting == nil:
		if key.Required {
			o.refuse(key.Name, "set it", "%q is required", key.Name)
		}
	case key.NonEmpty && value.Empty():
		o.refuse(key.Name, "give it a value", "%q is empty", key.Name)
	case key.Type == catalog.Boolean && !value.Is("true", "false"):
		o.refuse(key.Name, `use "true" or "false"`, "%q cannot be %s", key.Name, value.Setting.Quoted())
	case key.Type == catalog.Int && notInt != nil:
		o.refuse(key.Name, "use a whole number", "%q cannot be %s", key.Name, value.Setting.Quoted())
	case key.Type != catalog.List && len(key.Values) > 0 && !isChoice(key, value):
		o.refuse(key.Name, "use one of "+strings.Join(key.Values, ", "), "%q cannot be %s", key.Name, value.Setting.Quoted())
	case o.isDistinct(key) && slices.Contains(value.Items(), ""):
		o.refuse(key.Name, "remove the stray comma", "%q has an empty item", key.Name)
	}
}

func isChoice(key *catalog.Key, value connect.Value) bool {
	return slices.Contains(key.Values, value.Text) || key.IgnoreCase && value.Is(key.Values...)
}

func (o *options) isDistinct(key *catalog.Key) bool {
	return key != nil && key.Distinct && !o.Versions.Before(key.DistinctSince)
}

// reads tells whether the newest possible version has a key.
func (o *options) reads(key string) bool {
	known := o.Plugin.Key(key)
	return known == nil || o.Versions.Presence(known.Lifetime) == connect.Present
}

// value returns a setting that the plugin needs, or its default in a version that ignores the key.
func (o *options) value(key string) connect.Value {
	if !o.reads(key) {
		return connect.Value{Text: o.Plugin.Key(key).Default}
	}
	value := o.Get(key)
	if value.Unknown && o.err == nil {
		o.err = fmt.Errorf("%s is %w", connect.Quote(o.Prefix+key), record.ErrUnknown)
	}
	return value
}

func (o *options) has(key string) bool    { return o.value(key).Setting != nil }
func (o *options) text(key string) string { return o.value(key).Text }
func (o *options) flag(key string) bool   { return o.value(key).True() }

func (o *options) list(key string) []string {
	items := o.value(key).Items()
	if !o.isDistinct(o.Plugin.Key(key)) {
		return items
	}
	var distinct []string
	for _, item := range items {
		if !slices.Contains(distinct, item) {
			distinct = append(distinct, item)
		}
	}
	return distinct
}

// pattern returns nil only if it leaves an error.
func (o *options) pattern(key string) *javaregex.Pattern {
	pattern, err := javaregex.Compile(o.text(key))
	if err != nil {
		o.refuse(key, "correct it, or put a backslash before what is meant literally", "%q is no Java regular expression", key)
	}
	return pattern
}

// side picks the part of a record that a $Key or a $Value variant works on.
func (o *options) side() side {
	if o.Variant == "Key" {
		return keySide
	}
	return valueSide
}

// change is a difference between versions, as it applies to one plugin.
type change struct {
	made bool
	// assumption is empty when every possible version agrees.
	assumption string
}

// since describes a change that a product, named as in a sentence, made in this version. A config
// that uses a class or a key is taken to run on a version that has it.
func (o *options) since(product string, version catalog.Version) change {
	if o.Versions.Before(version) {
		return change{}
	}
	certain := o.Versions.AtLeast(version) || o.Plugin.Since.Compare(version) >= 0 ||
		slices.ContainsFunc(o.Plugin.Keys, func(key catalog.Key) bool {
			return key.Since.Compare(version) >= 0 && o.Config.Setting(o.Prefix+key.Name) != nil
		})
	if certain {
		return change{made: true}
	}
	return change{true, fmt.Sprintf("%s is %s or later", product, version)}
}

// holds tells whether the newest possible version has the change. Ask only for a record that it affects.
func (c change) holds(r *record.Record) bool {
	if c.assumption != "" {
		r.Assume(c.assumption)
	}
	return c.made
}
