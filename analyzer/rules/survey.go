package rules

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/endpoint"
)

// survey sorts a connector's settings by what reads them. It is made once, for all the rules.
type survey struct {
	components []*connect.Component
	// known are the settings whose keys the catalog describes.
	known []use
	// strays are those that nothing is known to read.
	strays []stray
	// blocks are the transforms and predicates that no list names.
	blocks []*block
	// problems are what the connector's own check finds.
	problems []endpoint.Problem
}

// use is a setting, and the plugin that it is addressed to.
type use struct {
	*connect.Setting
	owner *connect.Component
	// name is the key without the owner's prefix.
	name string
	// spec is nil in a stray.
	spec *catalog.Key
}

func (u use) value() connect.Value { return u.owner.Config.Get(u.Key) }

// stageKeys are read by the framework from a transform's block.
var stageKeys = []string{"type", "plugin.version", "predicate", "negate"}

// frameworkKeysOf returns the keys that the framework reads under a component's prefix.
func frameworkKeysOf(kind catalog.Kind) []string {
	switch kind {
	case catalog.Transform:
		return stageKeys
	case catalog.Predicate:
		return stageKeys[:2]
	case catalog.Converter:
		return stageKeys[1:2]
	}
	return nil
}

func (p *Pass) takeSurvey() {
	// What is wrong with the worker's converter is not the connector's fault.
	p.components = slices.DeleteFunc(p.Components(), func(c *connect.Component) bool { return c.Inherited })
	p.known = make([]use, 0, len(p.Config.Settings))
	for _, setting := range p.Config.Settings {
		switch key := setting.Key; {
		case strings.HasPrefix(key, "transforms."):
			p.sortStage(setting, connect.TransformsKey, catalog.Transform, p.Transforms)
		case strings.HasPrefix(key, "predicates."):
			p.sortStage(setting, connect.PredicatesKey, catalog.Predicate, p.Predicates)
		case strings.HasPrefix(key, creationPrefix) && key != groupsKey:
			// Each group has its own keys, which the topic creation rules judge.
		default:
			p.sortOther(setting)
		}
	}
	if check := endpoint.Of(p.Connector).Check; check != nil {
		p.problems = check(p.Connector)
	}
	p.pairBlocks()
	for i := range p.strays {
		p.diagnose(&p.strays[i])
	}
}

func (p *Pass) sortOther(setting *connect.Setting) {
	key := setting.Key
	if p.Framework.Plugin.Key(key) != nil {
		p.assign(setting, p.Framework)
	} else if p.Component.Plugin.Key(key) != nil {
		p.assign(setting, p.Component)
	} else if converter := ownerAmong(p.Converters(), key); converter != nil {
		if !converter.Inherited {
			p.assign(setting, converter)
		}
	} else if client, _, found := strings.Cut(key, ".override."); found && slices.Contains(clients, client) {
		p.assign(setting, &connect.Component{
			Name: client, Config: p.Config, Prefix: key[:len(client)+len(".override.")], Plugin: catalog.Client(client), Versions: p.Framework.Versions,
		})
	} else {
		p.assign(setting, p.Component)
	}
}

func (p *Pass) assign(setting *connect.Setting, owner *connect.Component) {
	name := setting.Key[len(owner.Prefix):]
	if slices.Contains(frameworkKeysOf(owner.Kind), name) {
		return
	}
	if spec := owner.Plugin.Key(name); spec != nil {
		p.known = append(p.known, use{setting, owner, name, spec})
	} else {
		p.strays = append(p.strays, stray{use: use{setting, owner, name, nil}})
	}
}

// ownerAmong takes the longest prefix, because an alias may contain dots.
func ownerAmong(components []*connect.Component, key string) (owner *connect.Component) {
	for _, component := range components {
		if strings.HasPrefix(key, component.Prefix) && (owner == nil || len(component.Prefix) > len(owner.Prefix)) {
			owner = component
		}
	}
	return owner
}

// get returns a key's value. One that a misspelt key was meant to set is unknown, so that the typo is the only finding.
func (p *Pass) get(key string) connect.Value {
	value := p.Config.Get(key)
	if value.Setting == nil {
		value.Unknown = value.Unknown || slices.ContainsFunc(p.strays, func(s stray) bool { return s.meant == key })
	} else if value.Setting.Kind == document.Null {
		value.Unknown = true
	}
	return value
}

// lacks tells whether a key is absent, and not for a typo.
func (p *Pass) lacks(key string) bool {
	value := p.get(key)
	return value.Setting == nil && !value.Unknown
}
