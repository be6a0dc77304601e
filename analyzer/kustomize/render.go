package kustomize

import (
	"fmt"
	"path"
	"slices"

	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/parallel"
	"github.com/connectlint/connectlint/analyzer/report"
)

// maxWork bounds the objects made and the values patched. Overlays that include each other twice
// double it at every level.
const maxWork = 1_000_000

// Tree is the files to build from.
type Tree struct {
	// Files are all that may be read, and Wanted are those whose overlays are built.
	Files, Wanted []string
	// Read returns nil for a file that cannot be read.
	Read func(name string) *document.File
	// Manifest parses a file of resources. It returns nil for one that holds nothing of interest.
	Manifest func(name string) *document.Document
}

// Result is what the overlays deploy.
type Result struct {
	Objects []*Object
	// Used are the files that mean something only through a kustomization.
	Used map[string]bool
	// Unreadable are the folders whose kustomization does not parse.
	Unreadable map[string]bool
	Broken     []*document.SyntaxError
	Skipped    []report.Skipped

	// generated holds the file that a generator read, for each such value in an object's data.
	generated map[*document.Node]string
}

type builder struct {
	Tree
	Result
	exists    map[string]bool
	byFolder  map[string]*kustomization
	manifests map[string][]*Object
	inputs    map[field][]input
	built     map[*kustomization]output
	active    map[*kustomization]bool
	noted     map[string]bool
	work      int
}

// Render builds each kustomization that no other includes.
func Render(tree Tree) Result {
	b := &builder{
		Tree: tree, exists: setOf(tree.Files), byFolder: map[string]*kustomization{}, manifests: map[string][]*Object{},
		inputs: map[field][]input{}, built: map[*kustomization]output{}, active: map[*kustomization]bool{}, noted: map[string]bool{},
		Result: Result{Used: map[string]bool{}, generated: map[*document.Node]string{}, Unreadable: map[string]bool{}},
	}
	overlays := b.wanted(topmost(b.load()))
	var reached []*kustomization
	seen := map[*kustomization]bool{}
	for _, overlay := range overlays {
		overlay.visit(seen, func(k *kustomization) { reached = append(reached, k) })
	}
	b.readManifests(reached)
	b.readPatches(reached)
	b.buildAll(overlays)
	return b.Result
}

func (b *builder) buildAll(overlays []*kustomization) {
	for _, overlay := range overlays {
		built := b.build(overlay)
		if b.exhausted() {
			b.Broken = append(b.Broken, &document.SyntaxError{
				Span: overlay.whole.FirstLine(), OverLimit: true, Message: fmt.Sprintf("the overlays take more than %d steps to build", maxWork),
			})
			break
		}
		for _, object := range built.objects {
			object.AmongUnseen = built.hasUnseen
		}
		b.Objects = append(b.Objects, built.objects...)
	}
}

func (b *builder) exhausted() bool { return b.work > maxWork }

func (b *builder) load() []*kustomization {
	names := slices.DeleteFunc(slices.Clone(b.Files), func(name string) bool { return !IsKustomization(name) })
	var all []*kustomization
	for i, parsed := range parallel.Map(names, func(name string) input { return parseView(b.viewAt(name)) }) {
		k := &kustomization{path: names[i], whole: parsed.whole}
		if parsed.failed {
			b.Unreadable[path.Dir(k.path)] = true
			b.skip(k.path, "it cannot be read as YAML, so its resources are checked without its patches")
		} else if len(parsed.roots) > 0 {
			k.root = parsed.roots[0]
		}
		all, b.byFolder[path.Dir(k.path)] = append(all, k), k
	}
	for _, k := range all {
		k.link(b.byFolder)
		for _, name := range k.files() {
			b.Used[name] = true
		}
	}
	return all
}

func (k *kustomization) files() []string {
	return slices.Concat([]string{k.path}, k.manifests, k.inputs)
}

// topmost returns those that nothing includes, and one of each cycle that none of those reaches.
func topmost(all []*kustomization) (overlays []*kustomization) {
	reached := map[*kustomization]bool{}
	for _, included := range []bool{false, true} {
		for _, k := range all {
			if k.included == included && !reached[k] {
				overlays = append(overlays, k)
				k.visit(reached, func(*kustomization) {})
			}
		}
	}
	return overlays
}

// wanted keeps the overlays that use a wanted file.
func (b *builder) wanted(overlays []*kustomization) []*kustomization {
	files := setOf(b.Wanted)
	uses := reaching(func(k *kustomization) bool {
		return slices.ContainsFunc(k.files(), func(name string) bool { return files[name] })
	})
	return slices.DeleteFunc(overlays, func(k *kustomization) bool { return !uses(k) })
}

func (b *builder) readManifests(all []*kustomization) {
	needed := map[string]bool{}
	for _, k := range all {
		for _, name := range k.manifests {
			needed[name] = true
		}
	}
	names := slices.DeleteFunc(slices.Clone(b.Files), func(name string) bool { return !needed[name] })
	for i, objects := range parallel.Map(names, func(name string) []*Object { return objectsIn(b.Manifest(name)) }) {
		b.manifests[names[i]] = objects
	}
}

// skip says once, of a file, why it had no effect.
func (b *builder) skip(file, reason string) {
	if !b.noted[file] {
		b.noted[file], b.Skipped = true, append(b.Skipped, report.Skipped{File: file, Reason: reason})
	}
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}
