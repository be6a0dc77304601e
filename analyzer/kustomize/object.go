package kustomize

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/document"
)

// Object is a Kubernetes resource as an overlay deploys it.
type Object struct {
	// Node has the span of Source, which is the resource as it is written in Document.
	Node, Source *document.Node
	Document     *document.Document
	// Extent reaches from Source to the next root of its document.
	Extent document.Span
	// Overlay is the kustomization whose environment it is in.
	Overlay string
	// Layers are the patches and the kustomizations that it went through, innermost first.
	Layers []document.Span
	// Prefix and Suffix are what they added to its name.
	Prefix, Suffix string
	// Uncertain tells that something we cannot run or read may have changed any of it.
	Uncertain bool
	// AmongUnseen tells that its overlay has other resources that we cannot see.
	AmongUnseen bool

	// ids are those that it has had, in order.
	ids []id
	// pinned keeps Overlay when another kustomization includes that one.
	pinned bool
}

type id struct{ kind, namespace, name string }

func idOf(node *document.Node) id {
	return id{node.TextAt("kind"), cmp.Or(node.TextAt("metadata", "namespace"), "default"), node.TextAt("metadata", "name")}
}

func (o *Object) id() id { return o.ids[len(o.ids)-1] }

func objectsIn(doc *document.Document) (objects []*Object) {
	if doc == nil {
		return nil
	}
	for i, root := range doc.Roots {
		extent := document.Span{File: root.Span.File, End: len(root.Span.File.Text)}
		if i > 0 {
			extent.Start = root.Span.Start
		}
		if i+1 < len(doc.Roots) {
			extent.End = doc.Roots[i+1].Span.Start
		}
		for _, node := range unlisted(root) {
			if node.TextAt("kind") != "" {
				objects = append(objects, &Object{Node: node, Source: node, Document: doc, Extent: extent, ids: []id{idOf(node)}})
			}
		}
	}
	return objects
}

// unlisted returns a List's items, else the resource itself.
func unlisted(root *document.Node) []*document.Node {
	if strings.HasSuffix(root.TextAt("kind"), "List") {
		return itemsOf(root.Get("items"))
	}
	return []*document.Node{root}
}

// clone returns an object that can be changed. Nodes are shared, and so are copied on every write.
func (o *Object) clone() *Object {
	other := *o
	other.ids, other.Layers = slices.Clip(o.ids), slices.Clip(o.Layers)
	return &other
}

// become replaces the object's tree. A nil one deletes the object.
func (o *Object) become(node *document.Node) {
	if node == nil {
		o.Node = nil
		return
	}
	o.Node = &document.Node{Kind: document.Map, Entries: node.Entries, Span: o.Source.Span}
	if now := idOf(node); now != o.id() {
		o.ids = append(o.ids, now)
	}
}

// set puts an entry into the map that the keys lead to, and makes the maps that are missing.
func (o *Object) set(entry document.Entry, keys ...string) {
	o.become(withEntryAt(o.Node, keys, entry))
}

func withEntryAt(node *document.Node, keys []string, entry document.Entry) *document.Node {
	if len(keys) > 0 {
		parent := cmp.Or(node.Entry(keys[0]), &document.Entry{KeySpan: entry.KeySpan})
		entry = document.Entry{Key: keys[0], KeySpan: parent.KeySpan, Value: withEntryAt(parent.Value, keys[1:], entry)}
	}
	return withEntry(node, entry)
}

func withEntry(node *document.Node, entry document.Entry) *document.Node {
	if node == nil {
		return &document.Node{Kind: document.Map, Span: entry.KeySpan, Entries: []document.Entry{entry}}
	}
	if node.Kind == document.Unknown {
		return node
	}
	changed := &document.Node{Kind: document.Map, Span: node.Span, Entries: slices.Clone(node.Entries)}
	if old := changed.Entry(entry.Key); old != nil {
		*old = entry
	} else {
		changed.Entries = append(changed.Entries, entry)
	}
	return changed
}

func withoutKey(node *document.Node, key string) *document.Node {
	entries := slices.DeleteFunc(slices.Clone(node.Entries), func(entry document.Entry) bool { return entry.Key == key })
	return &document.Node{Kind: document.Map, Span: node.Span, Entries: entries}
}
