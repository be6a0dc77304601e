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

type inputsKey struct {
	list           *document.Node
	onlyConnectors bool
}

// inputsOf reads a field's entries once, and in parallel, since an overlay may have a patch for each
// connector. With onlyConnectors, those that mention none are left empty.
func (b *builder) inputsOf(k *kustomization, field string, onlyConnectors bool) []input {
	key := inputsKey{k.root.Get(field), onlyConnectors}
	if _, read := b.inputs[key]; !read && key.list != nil {
		b.inputs[key] = parallel.Map(key.list.Items, func(entry *document.Node) input {
			view := b.viewOf(k, entry)
			if onlyConnectors && view != nil && !mentionsConnector(view.Text) && !mentionsConnector(entry.TextAt("target", "kind")) {
				return input{}
			}
			return parseView(view)
		})
	}
	return b.inputs[key]
}

func mentionsConnector(text string) bool { return strings.Contains(text, "onnector") }
