package kustomize

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/document"
)

// generate makes a ConfigMap or a Secret, or changes the one that a base made.
func (b *builder) generate(k *kustomization, generator *document.Node, out *output) {
	kind, field := "ConfigMap", "data"
	if slices.Contains(k.list("secretGenerator"), generator) {
		kind, field = "Secret", "stringData"
	}
	name, behavior := generator.TextAt("name"), generator.TextAt("behavior")
	index := slices.IndexFunc(out.objects, func(o *Object) bool {
		return slices.ContainsFunc(o.ids, func(was id) bool { return was.kind == kind && was.name == name })
	})
	b.work += objectWork + len(out.objects)/scansPerStep
	if index < 0 || behavior != "merge" && behavior != "replace" {
		index, out.objects = len(out.objects), append(out.objects, emptyObject(kind, generator, generator.Span))
	}
	object := out.objects[index]
	if behavior == "replace" {
		object.become(withoutKey(object.Node, field))
	}
	for _, item := range itemsOf(generator.Get("files")) {
		key, file := keyAndFile(item.Text)
		value := &document.Node{Kind: document.Unknown, Span: item.Span}
		if file = k.resolve(file); b.exists[file] {
			b.generated[value] = file
		}
		object.set(document.Entry{Key: key, KeySpan: item.Span, Value: value}, field)
	}
	for _, item := range itemsOf(generator.Get("literals")) {
		if key, text, assigned := strings.Cut(item.Text, "="); assigned {
			view := item.Content()
			value := &document.Node{Text: text, Span: view.Span(len(key)+1, len(item.Text))}
			object.set(document.Entry{Key: key, KeySpan: view.Span(0, len(key)), Value: value}, field)
		}
	}
}

// FilesIn returns the files that generators put in an object, and that nothing has replaced since.
func (r *Result) FilesIn(object *Object) (files []string) {
	for _, entry := range slices.Concat(entriesOf(object.Node.Get("data")), entriesOf(object.Node.Get("stringData"))) {
		if file, generated := r.generated[entry.Value]; generated {
			files = append(files, file)
		}
	}
	return files
}

func emptyObject(kind string, metadata *document.Node, at document.Span) *Object {
	text := func(key, value string) document.Entry {
		return document.Entry{Key: key, KeySpan: at, Value: &document.Node{Text: value, Span: at}}
	}
	node := &document.Node{Kind: document.Map, Span: at, Entries: []document.Entry{text("apiVersion", "v1"), text("kind", kind)}}
	for _, key := range []string{"name", "namespace"} {
		if entry := metadata.Entry(key); entry != nil {
			node = withEntryAt(node, []string{"metadata"}, *entry)
		}
	}
	doc := &document.Document{Syntax: document.YAML, Roots: []*document.Node{node}}
	return &Object{Node: node, Source: node, Document: doc, Extent: at, ids: []id{idOf(node)}}
}
