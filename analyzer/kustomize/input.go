package kustomize

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/parallel"
)

// input is YAML that tells Kustomize what to do, from a file or from a string in a kustomization.
type input struct {
	roots []*document.Node
	whole document.Span
	// failed tells that it is missing, broken, or a template whose output we cannot know.
	failed bool
	fault  *document.SyntaxError
}

// viewAt returns nil for a file that cannot be read.
func (b *builder) viewAt(name string) *document.View {
	if b.exists[name] {
		if file := b.Read(name); file != nil {
			return file.View()
		}
	}
	return nil
}

// viewOf reads an entry of a kustomization: a path, YAML in a string, or a map with a patch or a path.
func (b *builder) viewOf(k *kustomization, entry *document.Node) *document.View {
	if inline := entry.Get("patch"); inline != nil {
		return inline.Content()
	}
	if strings.ContainsAny(entry.Text, "\n{") {
		return entry.Content()
	}
	return b.viewAt(k.resolve(entry.Text + entry.TextAt("path")))
}

func parseView(view *document.View) input {
	if view == nil {
		return input{failed: true}
	}
	parsed := input{whole: view.Span(0, len(view.Text))}
	switch doc, err := document.Parse(view, document.YAML); {
	case doc.Template.HasFlow():
		parsed.failed = true
	case err != nil:
		parsed.failed, parsed.fault = true, err
	default:
		parsed.roots = slices.DeleteFunc(doc.Roots, func(root *document.Node) bool { return root.Is(document.Null) })
	}
	return parsed
}

// field is one list of a kustomization. With onlyConnectors, its entries that mention none are left unparsed.
type field struct {
	k              *kustomization
	name           string
	onlyConnectors bool
}

// inputsOf reads a field's entries once.
func (b *builder) inputsOf(f field) []input {
	if _, read := b.inputs[f]; !read && f.k.list(f.name) != nil {
		b.inputs[f] = b.readField(f)
	}
	return b.inputs[f]
}

// readField works in parallel, since an overlay may have a patch for each connector.
func (b *builder) readField(f field) []input {
	return parallel.Map(f.k.list(f.name), func(entry *document.Node) input {
		view := b.viewOf(f.k, entry)
		if f.onlyConnectors && view != nil && !mentionsConnector(view.Text) && !mentionsConnector(entry.TextAt("target", "kind")) {
			return input{}
		}
		return parseView(view)
	})
}

// readPatches reads ahead, in parallel, for the kustomizations that have something to patch.
func (b *builder) readPatches(all []*kustomization) {
	hasObjects := reaching(func(k *kustomization) bool {
		return slices.ContainsFunc(k.manifests, func(name string) bool { return b.manifests[name] != nil })
	})
	var fields []field
	for _, k := range all {
		for _, name := range []string{"patchesStrategicMerge", "patches", "patchesJson6902"} {
			if k.list(name) != nil && hasObjects(k) {
				fields = append(fields, field{k: k, name: name})
			}
		}
	}
	for i, inputs := range parallel.Map(fields, b.readField) {
		b.inputs[fields[i]] = inputs
	}
}

func mentionsConnector(text string) bool { return strings.Contains(text, "onnector") }
