package kustomize

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/document"
)

// scansPerStep is how many objects are looked through for the cost of one step.
const scansPerStep = 200

func (b *builder) patchAll(k *kustomization, name string, out *output) {
	for i, patch := range b.inputsOf(field{k, name, len(out.objects) == 0}) {
		b.patch(patch, k.list(name)[i], out)
	}
}

// patch follows PatchTransformer. The entry holds its target and its options.
func (b *builder) patch(patch input, entry *document.Node, out *output) {
	if b.work += 1 + len(out.objects)/scansPerStep; b.exhausted() {
		return
	}
	target := entry.Get("target")
	if patch.failed {
		b.giveUp(patch, entry, out.selected(target))
		return
	}
	for _, root := range patch.roots {
		for _, change := range unlisted(root) {
			var objects []*Object
			if target != nil {
				objects = out.selected(target)
			} else {
				objects = out.named(change)
			}
			// A ConfigMap is not read unless it has a connector, and the patch may bring the first.
			if kind := change.TextAt("kind"); objects == nil && (kind == "ConfigMap" || kind == "Secret") && mentionsConnector(patch.whole.Text()) {
				objects = []*Object{emptyObject(kind, change.Get("metadata"), change.Span)}
				out.objects = append(out.objects, objects...)
			}
			if objects == nil && (target == nil || out.hasUnseen) && isConnectorKind(cmp.Or(target.TextAt("kind"), change.TextAt("kind"))) {
				b.skip(change.Span.File.Path, "it patches a connector that is not among the overlay's local resources")
			}
			for _, object := range objects {
				b.patchObject(object, change, entry.Get("options"))
			}
			if slices.ContainsFunc(objects, isDeleted) {
				out.objects = slices.DeleteFunc(out.objects, isDeleted)
			}
		}
	}
}

func isDeleted(object *Object) bool { return object.Node == nil }

func isConnectorKind(kind string) bool { return strings.HasSuffix(kind, "Connector") }

// giveUp notes a patch that cannot be read, and doubts all that it may be meant for.
func (b *builder) giveUp(patch input, entry *document.Node, objects []*Object) {
	for _, object := range objects {
		object.Uncertain = true
	}
	mayBeForConnector := slices.ContainsFunc(objects, func(o *Object) bool { return isConnectorKind(o.id().kind) })
	isForConnector := patch.fault != nil && (mentionsConnector(patch.whole.Text()) || entry.Get("target") != nil && mayBeForConnector)
	switch {
	case isForConnector && !b.noted[patch.whole.File.Path]:
		b.noted[patch.whole.File.Path], b.Broken = true, append(b.Broken, patch.fault)
	case !isForConnector && mayBeForConnector:
		b.skip(entry.Span.File.Path, "one of its patches cannot be read, so what that sets is unknown")
	}
}

func (b *builder) patchObject(object *Object, change, options *document.Node) {
	b.work++
	object.Layers = append(object.Layers, change.Span)
	if change.Kind == document.List {
		if patched := b.jsonPatch(object.Node, change.Items); patched != nil {
			object.become(patched)
			return
		}
		if !object.Uncertain && isConnectorKind(object.id().kind) {
			b.skip(change.Span.File.Path, "an operation of its JSON patch does not apply to the connector, so what it sets is unknown")
		}
		object.Uncertain = true
		return
	}
	// These only say which object is meant.
	change = withoutKey(change, "apiVersion")
	if options.TextAt("allowKindChange") != "true" {
		change = withoutKey(change, "kind")
	}
	if metadata := change.Entry("metadata"); metadata != nil {
		if metadata.Value = withoutKey(metadata.Value, "namespace"); options.TextAt("allowNameChange") != "true" {
			metadata.Value = withoutKey(metadata.Value, "name")
		}
	}
	// With this at its top, Kustomize 5 ignores the whole patch.
	if change.TextAt(directive) != "replace" {
		object.become(b.merge(object.Node, change))
	}
}

const directive = "$patch"

// merge applies a strategic merge patch, and returns nil for a value that it deletes. Lists are
// replaced whole, since Kustomize knows no merge keys for a custom resource.
func (b *builder) merge(node, patch *document.Node) *document.Node {
	switch b.work++; {
	case patch.Kind == document.Null, patch.TextAt(directive) == "delete":
		return nil
	case patch.Kind != document.Map, b.exhausted():
		return patch
	case patch.TextAt(directive) == "replace":
		node = nil
	case node.Is(document.Unknown):
		return node
	}
	merged := &document.Node{Kind: document.Map, Span: patch.Span, Entries: make([]document.Entry, 0, len(entriesOf(node))+len(patch.Entries))}
	if node.Is(document.Map) {
		merged.Span, merged.Entries = node.Span, append(merged.Entries, node.Entries...)
	}
	for _, entry := range patch.Entries {
		if b.work += len(merged.Entries) / scansPerStep; entry.Key == directive || b.exhausted() {
			continue
		}
		old := merged.Entry(entry.Key)
		switch entry.Value = b.merge(merged.Get(entry.Key), entry.Value); {
		case entry.Value == nil:
			merged = withoutKey(merged, entry.Key)
		case old == nil:
			merged.Entries = append(merged.Entries, entry)
		case old.Value.Kind == document.Map && entry.Value.Span == old.Value.Span:
			old.Value = entry.Value
		default:
			*old = entry
		}
	}
	return merged
}
