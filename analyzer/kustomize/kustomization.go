// Package kustomize works out what `kustomize build` would make of local files. It edits trees and
// never text, so every value keeps the place that set it. It follows Kustomize 5.
package kustomize

import (
	"path"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/document"
)

var fileNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// IsKustomization tells whether Kustomize would take a file for its folder's kustomization.
func IsKustomization(file string) bool { return slices.Contains(fileNames, path.Base(file)) }

// IsWhole tells whether one of an object's layers is a kustomization, and not a patch.
func IsWhole(layer document.Span) bool {
	return layer.End-layer.Start == len(layer.File.Text) && IsKustomization(layer.File.Path)
}

// kustomization is one parsed file.
type kustomization struct {
	path string
	// root is nil if the file is empty or cannot be read.
	root  *document.Node
	whole document.Span
	// manifests are its files of resources, and inputs are those of patches, generators and plugins.
	manifests, inputs []string
	includes          []*kustomization
	included          bool
}

func (k *kustomization) list(field string) []*document.Node { return itemsOf(k.root.Get(field)) }

func (k *kustomization) resources() []*document.Node {
	return slices.Concat(k.list("resources"), k.list("bases"))
}

func (k *kustomization) generators() []*document.Node {
	return slices.Concat(k.list("configMapGenerator"), k.list("secretGenerator"))
}

// resolve returns the path that a reference names. A URL, or a path that leaves the root, gives one
// that the tree does not have.
func (k *kustomization) resolve(reference string) string {
	if reference == "" || path.IsAbs(reference) {
		return ""
	}
	return path.Join(path.Dir(k.path), reference)
}

// link finds the files and the kustomizations that one refers to.
func (k *kustomization) link(byFolder map[string]*kustomization) {
	for _, item := range slices.Concat(k.resources(), k.list("components")) {
		name := k.resolve(item.Text)
		if other := byFolder[name]; other != nil {
			k.includes, other.included = append(k.includes, other), true
		} else {
			k.manifests = append(k.manifests, name)
		}
	}
	for _, item := range slices.Concat(k.list("patchesStrategicMerge"), k.list("transformers")) {
		k.inputs = append(k.inputs, k.resolve(item.Text))
	}
	for _, item := range slices.Concat(k.list("patches"), k.list("patchesJson6902")) {
		// Before Kustomize 5, an entry of patches could be a bare path.
		k.inputs = append(k.inputs, k.resolve(item.Text+item.TextAt("path")))
	}
	for _, generator := range k.generators() {
		for _, item := range itemsOf(generator.Get("files")) {
			_, file := keyAndFile(item.Text)
			k.inputs = append(k.inputs, k.resolve(file))
		}
	}
}

// keyAndFile splits a generator's FILE or KEY=FILE.
func keyAndFile(source string) (key, file string) {
	if key, file, named := strings.Cut(source, "="); named {
		return key, file
	}
	return path.Base(source), source
}

// visit calls a function once for each kustomization that this one reaches, itself included.
func (k *kustomization) visit(seen map[*kustomization]bool, call func(*kustomization)) {
	if seen[k] {
		return
	}
	seen[k] = true
	call(k)
	for _, other := range k.includes {
		other.visit(seen, call)
	}
}

// reaching extends a test to all that a kustomization includes, and remembers its answers.
func reaching(test func(*kustomization) bool) (reaches func(*kustomization) bool) {
	answers := map[*kustomization]bool{}
	return func(k *kustomization) bool {
		if _, asked := answers[k]; !asked {
			// A cycle comes back to this answer.
			answers[k] = false
			answers[k] = test(k) || slices.ContainsFunc(k.includes, reaches)
		}
		return answers[k]
	}
}

func itemsOf(list *document.Node) []*document.Node {
	if list == nil {
		return nil
	}
	return list.Items
}

func entriesOf(node *document.Node) []document.Entry {
	if node == nil {
		return nil
	}
	return node.Entries
}
