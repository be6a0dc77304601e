package settings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/report"
)

// Plugins are a team's own.
type Plugins []*Plugin

// Plugin is an in-house class, in the catalog's form.
type Plugin struct {
	catalog.Plugin `yaml:",inline"`
	// Secrets are keys whose whole value is a credential.
	Secrets []string `yaml:"secrets"`
	// Like is a known class whose behaviour it has.
	Like string `yaml:"like"`
	// Leaves are the parts of a record that a transform passes on as they are.
	Leaves []Part `yaml:"leaves"`

	// Behaviour is the plugin to run in its place: itself, or the one that it is like with its keys added.
	Behaviour *catalog.Plugin `yaml:"-"`
	// Variant is "Key" or "Value" if Like ends in one.
	Variant string `yaml:"-"`
}

// Part is a part of a record.
type Part string

// The parts that a transform can leave alone.
const (
	TopicPart   Part = "topic"
	KeyPart     Part = "key"
	ValuePart   Part = "value"
	HeadersPart Part = "headers"
)

// Find returns the plugin that has this class, with no $Key or $Value, or nil.
func (p Plugins) Find(kind catalog.Kind, class string) *Plugin {
	for _, plugin := range p {
		if plugin.Kind == kind && plugin.Class == class {
			return plugin
		}
	}
	return nil
}

var (
	pluginKinds = []catalog.Kind{catalog.Connector, catalog.Transform, catalog.Predicate, catalog.Converter}
	keyTypes    = []catalog.Type{"", catalog.String, catalog.Boolean, catalog.Short, catalog.Int, catalog.Long, catalog.Double, catalog.List, catalog.Class, catalog.Password}
)

func (p Plugins) validate(list *document.Node) error {
	for i, plugin := range p {
		at := list.Items[i].Span
		if err := plugin.resolve(at); err != nil {
			return err
		}
		if p.Find(plugin.Kind, plugin.Class) != plugin {
			return invalid(at, "%q is declared twice; keep one", plugin.Class)
		}
	}
	return nil
}

func (p *Plugin) resolve(at document.Span) error {
	if p.Class == "" || strings.HasSuffix(p.Class, "$Key") || strings.HasSuffix(p.Class, "$Value") {
		return invalid(at, "this plugin needs a class, without $Key or $Value")
	}
	if err := p.resolveKeys(at); err != nil {
		return err
	}
	p.Behaviour = &p.Plugin
	if p.Like != "" {
		if err := p.resolveLike(at); err != nil {
			return err
		}
	} else if p.Direction != "" {
		p.Kind = cmp.Or(p.Kind, catalog.Connector)
	} else if p.Leaves != nil {
		p.Kind = cmp.Or(p.Kind, catalog.Transform)
	}
	isPart := func(part Part) bool { return slices.Contains([]Part{TopicPart, KeyPart, ValuePart, HeadersPart}, part) }
	switch {
	case !slices.Contains(pluginKinds, p.Kind):
		return invalid(at, "this plugin needs a kind of connector, transform, predicate or converter")
	case p.Kind == catalog.Connector && p.Behaviour.Direction != report.Source && p.Behaviour.Direction != report.Sink:
		return invalid(at, "this connector needs a direction of source or sink")
	case p.Leaves != nil && (p.Kind != catalog.Transform || p.Like != ""):
		return invalid(at, "leaves is only for a transform that is like no other")
	case slices.ContainsFunc(p.Leaves, func(part Part) bool { return !isPart(part) }):
		return invalid(at, "leaves takes topic, key, value and headers")
	}
	return nil
}

func (p *Plugin) resolveKeys(at document.Span) error {
	// With no list of keys, none can be called unknown.
	p.Open = p.Open || len(p.Keys) == 0
	for _, name := range p.Secrets {
		if p.Key(name) == nil {
			p.Keys = append(p.Keys, catalog.Key{Name: name})
		}
		p.Key(name).Secret = true
	}
	for i := range p.Keys {
		key := &p.Keys[i]
		if key.Name == "" || !slices.Contains(keyTypes, key.Type) {
			return invalid(at, "each key needs a name, and a type of string, boolean, short, int, long, double, list, class or password")
		}
		key.Secret = key.Secret || key.Type == catalog.Password
	}
	return nil
}

func (p *Plugin) resolveLike(at document.Span) error {
	class, variant := catalog.CutVariant(p.Like)
	for _, kind := range pluginKinds {
		if known := catalog.Find(kind, class); known != nil && cmp.Or(p.Kind, kind) == kind {
			p.Kind, p.Variant, p.Behaviour = kind, variant, known.With(&p.Plugin)
			return nil
		}
	}
	return invalid(at, "%q is not a %s that connectlint knows; see docs/plugins.md", p.Like, cmp.Or(p.Kind, "class"))
}
