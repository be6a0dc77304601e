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

func (b *builder) parse(name string) input {
	if b.exists[name] {
		if file := b.Read(name); file != nil {
			return parseView(file.View())
		}
	}
	return input{failed: true}
}

func parseView(view *document.View) input {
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

// inputOf reads an entry of a kustomization: a path, YAML in a string, or a map with a patch or a path.
func (b *builder) inputOf(k *kustomization, entry *document.Node) input {
	if inline := entry.Get("patch"); inline != nil {
		return parseView(inline.Content())
	}
	if strings.ContainsAny(entry.Text, "\n{") {
		return parseView(entry.Content())
	}
	return b.parse(k.resolve(entry.Text + entry.TextAt("path")))
}

// inputsOf reads a field's entries once, and in parallel, since an overlay may have a patch for each connector.
func (b *builder) inputsOf(k *kustomization, field string) []input {
	list := k.root.Get(field)
	if _, read := b.inputs[list]; !read {
		b.inputs[list] = parallel.Map(itemsOf(list), func(entry *document.Node) input { return b.inputOf(k, entry) })
	}
	return b.inputs[list]
}
