package kustomize

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/document"
)

// blurReplacements makes the fields that replacements write unknown.
func (b *builder) blurReplacements(k *kustomization, out *output) {
	for i, entry := range k.list("replacements") {
		replacements := []*document.Node{entry}
		if entry.Get("path") != nil {
			replacements = out.rootsOf(b.inputsOf(field{k: k, name: "replacements"})[i])
		}
		for _, replacement := range replacements {
			for _, one := range append([]*document.Node{replacement}, replacement.Items...) {
				b.blurTargets(one, out)
			}
		}
	}
}

func (b *builder) blurTargets(replacement *document.Node, out *output) {
	for _, target := range itemsOf(replacement.Get("targets")) {
		fields := itemsOf(target.Get("fieldPaths"))
		if fields == nil {
			fields = []*document.Node{{Text: "metadata.name", Span: target.Span}}
		}
		for _, field := range fields {
			b.blur(out.selected(target.Get("select")), splitPath(field.Text, '.'), field.Span, target.TextAt("options", "create") == "true")
		}
	}
}

// blurConfigured makes unknown the fields that configurations open to the built-in transformers,
// such as a label that follows the name of a KafkaConnect. Vars need no more: $(NAME) is a placeholder.
func (b *builder) blurConfigured(k *kustomization, out *output) {
	for _, configuration := range b.inputsOf(field{k: k, name: "configurations"}) {
		for _, root := range out.rootsOf(configuration) {
			for _, transformer := range root.Entries {
				if transformer.Key != "varReference" {
					b.blurFields(transformer.Value, out)
				}
			}
		}
	}
	for _, labels := range k.list("labels") {
		b.blurFields(labels.Get("fields"), out)
	}
}

// blurFields reads a list of field specs, or of name references that each hold one.
func (b *builder) blurFields(specs *document.Node, out *output) {
	for _, spec := range itemsOf(specs) {
		if field := spec.Get("path"); field != nil {
			b.blur(out.selected(spec), splitPath(field.Text, '/'), field.Span, spec.TextAt("create") == "true")
		}
		b.blurFields(spec.Get("fieldSpecs"), out)
	}
}

// runPlugins applies the transformers that are plain patches. Of others it knows at most which fields they write.
func (b *builder) runPlugins(k *kustomization, out *output) {
	for _, transformer := range b.inputsOf(field{k: k, name: "transformers"}) {
		for _, config := range out.rootsOf(transformer) {
			switch kind := config.TextAt("kind"); {
			case config.TextAt("apiVersion") != "builtin":
				out.doubtAll()
			case kind == "PatchTransformer":
				b.patch(parseView(b.viewOf(k, config)), config, out)
			case config.Get("fieldSpecs") != nil:
				b.blurFields(config.Get("fieldSpecs"), out)
			case kind != "ImageTagTransformer":
				out.doubtAll()
			}
		}
	}
}

// rootsOf returns an input's documents. One that cannot be read may have done anything.
func (out *output) rootsOf(parsed input) []*document.Node {
	if parsed.failed {
		out.doubtAll()
	}
	return parsed.roots
}

func (b *builder) blur(objects []*Object, keys []string, at document.Span, create bool) {
	for _, object := range objects {
		if b.work += len(keys); b.exhausted() {
			return
		}
		// A path into a list makes the whole list unknown.
		node, depth := object.Node, 0
		for ; depth < len(keys)-1 && !node.Get(keys[depth]).Is(document.List); depth++ {
			node = node.Get(keys[depth])
		}
		if old := node.Entry(keys[depth]); old != nil {
			value := &document.Node{Kind: document.Unknown, Text: old.Value.Text, Span: old.Value.Span}
			object.set(document.Entry{Key: old.Key, KeySpan: old.KeySpan, Value: value}, keys[:depth]...)
		} else if create {
			object.set(document.Entry{Key: keys[depth], KeySpan: at, Value: &document.Node{Kind: document.Unknown, Span: at}}, keys[:depth]...)
		}
	}
}

// splitPath splits at each separator that is neither escaped nor inside square brackets.
func splitPath(text string, separator byte) []string {
	mark := string(separator)
	var keys []string
	for _, part := range strings.Split(strings.TrimPrefix(text, mark), mark) {
		last := len(keys) - 1
		if last >= 0 && (strings.HasSuffix(keys[last], `\`) || strings.HasPrefix(keys[last], "[") && !strings.HasSuffix(keys[last], "]")) {
			keys[last] = strings.TrimSuffix(keys[last], `\`) + mark + part
		} else {
			keys = append(keys, part)
		}
	}
	for i, key := range keys {
		keys[i] = strings.Trim(key, "[]")
	}
	return keys
}
