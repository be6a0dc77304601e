package discover

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// outline says where a dialect keeps the parts of a connector.
type outline struct {
	dialect connect.Dialect
	node    *document.Node
	// config is the map of settings. It may be nil, or a placeholder.
	config *document.Node
	// implied are the settings that stand outside the map. An entry may be nil.
	implied []impliedSetting
	// reserved keys of the map never reach Connect, even when nothing outside takes their place.
	reserved []string
	// partial tells that something else adds settings before Connect gets them.
	partial  bool
	resource *connect.Resource
}

type impliedSetting struct {
	key   string
	entry *document.Entry
}

func (p place) define(outline outline) []connect.Definition {
	config, dropped := p.configOf(outline)
	if len(config.Settings) == 0 {
		return nil
	}
	return []connect.Definition{{
		Dialect: outline.dialect, Document: p.doc, Node: outline.node, Resource: outline.resource,
		Config: config, Dropped: dropped, Managed: isManaged(config),
	}}
}

func (p place) configOf(outline outline) (_ *connect.Config, dropped []*connect.Setting) {
	var entries []document.Entry
	if outline.config != nil {
		entries = outline.config.Entries
	}
	settings := make([]connect.Setting, 0, len(outline.implied)+len(entries))
	reserved := outline.reserved
	for _, implied := range outline.implied {
		if implied.entry != nil {
			setting := connect.NewSetting(implied.key, implied.entry)
			setting.Implied = true
			settings, reserved = append(settings, setting), append(slices.Clip(reserved), implied.key)
		}
	}
	for i := range entries {
		if key := entries[i].Key; slices.Contains(reserved, key) {
			setting := connect.NewSetting(key, &entries[i])
			dropped = append(dropped, &setting)
		} else {
			settings = append(settings, connect.NewSetting(key, &entries[i]))
		}
	}
	p.markConditional(settings)
	computed := outline.config != nil && outline.config.Kind != document.Map && outline.config.Kind != document.Null
	return connect.NewConfig(settings, outline.partial || computed || p.doc.Template.InsertsInto(p.extent)), dropped
}

// markConditional finds the settings that a template can leave out of a connector that it writes.
func (p place) markConditional(settings []connect.Setting) {
	if len(settings) == 0 || !p.doc.Template.HasFlow() {
		return
	}
	anchor := settings[max(0, slices.IndexFunc(settings, func(s connect.Setting) bool { return s.Key == connect.ClassKey }))].KeySpan
	for i := range settings {
		setting := &settings[i]
		if p.doc.Template.Conditional(setting.KeySpan, anchor) || p.doc.Template.Conditional(setting.ValueSpan, anchor) {
			setting.Conditional, setting.Unknown = true, true
		}
		// "key:" with an expression on the next line parses as null.
		if setting.Kind == document.Null && p.doc.Template.InsertsInto(p.extent) {
			setting.Kind, setting.Unknown = document.Unknown, true
		}
	}
}
