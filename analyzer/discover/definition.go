package discover

import (
	"slices"
	"strings"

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

// standIn makes an entry for a value that is written nowhere, on the key that gives rise to it.
func standIn(cause *document.Entry, text string) *document.Entry {
	return &document.Entry{Key: cause.Key, KeySpan: cause.KeySpan, Value: &document.Node{Text: text, Span: cause.KeySpan}}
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
	partial := outline.partial || isComputed(outline.config)
	if outline.dialect == connect.Nested {
		partial = markStructured(settings, partial) || partial
	}
	if p.doc.Template.HasFlow() {
		partial = p.markTemplated(settings, outline.config) || partial
	}
	return connect.NewConfig(settings, partial), dropped
}

// isComputed tells that a placeholder stands where a map belongs.
func isComputed(node *document.Node) bool {
	return node != nil && node.Kind != document.Map && node.Kind != document.Null
}

// markStructured finds the values that another tool may join, flatten, drop or fill in, and tells whether one may become more keys.
func markStructured(settings []connect.Setting, mayFillIn bool) (mayAddKeys bool) {
	for i := range settings {
		setting := &settings[i]
		isStructure := setting.Kind == document.Map || setting.Kind == document.List
		setting.Unknown = setting.Unknown || isStructure || setting.Kind == document.Null || mayFillIn && setting.Value == ""
		mayAddKeys = mayAddKeys || isStructure
	}
	return mayAddKeys
}

// markTemplated finds the settings that a template can leave out or extend, and tells whether it can add others.
func (p place) markTemplated(settings []connect.Setting, config *document.Node) (mayAddKeys bool) {
	template := p.doc.Template.Around(p.extent)
	inserts := template.InsertsInto(p.extent)
	if len(settings) == 0 {
		return inserts
	}
	class := &settings[max(0, slices.IndexFunc(settings, func(s connect.Setting) bool { return s.Key == connect.ClassKey }))]
	anchor := class.KeySpan
	if class.Implied && config != nil && template.Conditional(anchor, config.Span) {
		// Another branch may give the same settings another class.
		anchor = config.Span
	}
	for i := range settings {
		setting := &settings[i]
		if template.Conditional(setting.KeySpan, anchor) || template.Conditional(setting.ValueSpan, anchor) {
			setting.Conditional, setting.Unknown = true, true
			mayAddKeys = mayAddKeys || template.Repeats(setting.KeySpan, anchor)
		}
		// "key:" with an expression on the next line parses as null, and a block scalar may go on with one.
		if setting.Kind == document.Null && inserts {
			setting.Kind, setting.Unknown = document.Unknown, true
		}
		isBlock := p.doc.Syntax == document.YAML && strings.IndexAny(setting.ValueSpan.FirstLine().Text(), "|>") == 0
		setting.Unknown = setting.Unknown || isBlock && inserts || template.Alters(setting.ValueSpan)
	}
	// When each branch writes a map of its own, only the last is read.
	return mayAddKeys || inserts || config != nil && template.Conditional(config.Span, anchor)
}
