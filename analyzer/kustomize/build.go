package kustomize

import (
	"path"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// objectWork is what one more copy of an object counts for, since each is later analysed.
const objectWork = 10

// output is what a kustomization makes.
type output struct {
	objects []*Object
	// hasUnseen tells that it also makes resources that we cannot see.
	hasUnseen bool
}

// build returns objects that its caller must clone before it changes them.
func (b *builder) build(k *kustomization) output {
	built, done := b.built[k]
	if !done {
		b.apply(k, &built)
		b.built[k] = built
	}
	return built
}

// apply follows KustTarget.accumulateTarget. A component gets the output of the kustomization that names it.
func (b *builder) apply(k *kustomization, out *output) {
	if b.work += objectWork + len(out.objects); b.exhausted() {
		return
	}
	if b.active[k] {
		b.skip(k.path, "it includes itself, so Kustomize refuses it")
		out.hasUnseen = true
		return
	}
	b.active[k] = true
	defer delete(b.active, k)

	b.accumulate(k, out)
	for _, generator := range k.generators() {
		b.generate(k, generator, out)
	}
	for _, item := range k.list("components") {
		if component := b.byFolder[k.resolve(item.Text)]; component != nil {
			b.apply(component, out)
		} else {
			out.doubtAll()
		}
	}
	if b.Unreadable[path.Dir(k.path)] {
		out.doubtAll()
	}
	out.hasUnseen = out.hasUnseen || k.list("helmCharts") != nil || k.list("generators") != nil
	b.transform(k, out)
	for _, object := range out.objects {
		if object.Layers = append(object.Layers, k.whole); !object.pinned {
			object.Overlay = k.path
		}
	}
}

func (out *output) doubtAll() {
	out.hasUnseen = true
	for _, object := range out.objects {
		object.Uncertain = true
	}
}

func (b *builder) accumulate(k *kustomization, out *output) {
	var bases [][]*Object
	for _, item := range k.resources() {
		name, first := k.resolve(item.Text), len(out.objects)
		objects, base := b.manifests[name], b.byFolder[name]
		if base != nil {
			built := b.build(base)
			objects, out.hasUnseen = built.objects, out.hasUnseen || built.hasUnseen
		} else if !b.exists[name] {
			out.hasUnseen = true
		}
		if b.work += 1 + objectWork*len(objects); b.exhausted() {
			return
		}
		for _, object := range objects {
			out.objects = append(out.objects, object.clone())
		}
		if base != nil {
			bases = append(bases, out.objects[first:])
		}
	}
	pinOverlays(k, bases)
}

// pinOverlays keeps the environments of overlays that a kustomization only gathers: those that name
// a stage when it does not, and those that deploy the same resource as another.
func pinOverlays(k *kustomization, bases [][]*Object) {
	copies := map[*document.Node]int{}
	for _, objects := range bases {
		for _, object := range objects {
			copies[object.Source]++
		}
	}
	namesStage := func(file string) bool { return connect.EnvironmentOf(file).Words != "" }
	for _, objects := range bases {
		loose := slices.IndexFunc(objects, func(o *Object) bool { return !o.pinned })
		if loose < 0 {
			continue
		}
		if namesStage(objects[loose].Overlay) && !namesStage(k.path) || slices.ContainsFunc(objects, func(o *Object) bool { return copies[o.Source] > 1 }) {
			for _, object := range objects {
				object.pinned = true
			}
		}
	}
}

// transform runs the built-in transformers in Kustomize's order, and then the plugins.
func (b *builder) transform(k *kustomization, out *output) {
	b.patchAll(k, "patchesStrategicMerge", out)
	b.patchAll(k, "patches", out)
	for _, object := range out.objects {
		b.work += stamp(k, object)
	}
	b.patchAll(k, "patchesJson6902", out)
	if len(out.objects) > 0 {
		b.blurReplacements(k, out)
		b.blurConfigured(k, out)
		b.runPlugins(k, out)
	}
}

// stamp applies the namespace, the name's prefix and suffix, labels and annotations. It returns its work.
func stamp(k *kustomization, object *Object) (work int) {
	if namespace := k.root.Entry("namespace"); namespace != nil && namespace.Value.Text != "" {
		object.set(*namespace, "metadata")
	}
	prefix, suffix := k.root.TextAt("namePrefix"), k.root.TextAt("nameSuffix")
	if name := object.Node.Get("metadata").Entry("name"); name != nil && prefix+suffix != "" {
		object.Prefix, object.Suffix = prefix+object.Prefix, object.Suffix+suffix
		renamed := &document.Node{Kind: name.Value.Kind, Text: prefix + name.Value.Text + suffix, Span: name.Value.Span}
		object.set(document.Entry{Key: name.Key, KeySpan: name.KeySpan, Value: renamed}, "metadata")
	}
	add := func(pairs *document.Node, field string) {
		for _, pair := range entriesOf(pairs) {
			object.set(pair, "metadata", field)
			work += len(pairs.Entries)/objectWork + 1
		}
	}
	for _, labels := range k.list("labels") {
		add(labels.Get("pairs"), "labels")
	}
	add(k.root.Get("commonLabels"), "labels")
	add(k.root.Get("commonAnnotations"), "annotations")
	return work
}
