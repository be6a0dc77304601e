package document

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

func parseYAML(source *masked, doc *Document) *SyntaxError {
	source.maskBareValues()
	reader := yamlReader{source: source, places: newYAMLPlaces(source.Text), anchored: map[*yaml.Node]sizedNode{}}
	decoder := yaml.NewDecoder(strings.NewReader(reader.places.text))
	for {
		var parsed yaml.Node
		if err := decoder.Decode(&parsed); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return reader.explain(err)
		}
		if len(parsed.Content) == 0 {
			continue
		}
		root := reader.node(parsed.Content[0], 0)
		if reader.err != nil {
			return reader.err
		}
		doc.Roots = append(doc.Roots, root)
	}
}

type yamlReader struct {
	source   *masked
	places   *yamlPlaces
	anchored map[*yaml.Node]sizedNode
	// size counts nodes as if every alias were a copy, which is what a walk of the tree costs.
	size int
	err  *SyntaxError
}

// maxSharedNames keeps an anchor with very many aliases cheap.
const maxSharedNames = 100

type sizedNode struct {
	node *Node
	size int
}

func (r *yamlReader) node(parsed *yaml.Node, depth int) *Node {
	start := r.places.offset(parsed.Line, parsed.Column)
	node := &Node{Kind: Unknown, Span: r.source.Span(start, start)}
	sizeBefore := r.size
	if r.size += 1 + len(parsed.Value)/bytesPerNode; depth > MaxDepth && r.err == nil {
		r.err = tooDeep(node.Span)
	}
	if r.size > MaxNodes && r.err == nil {
		r.err = &SyntaxError{Span: node.Span, Message: fmt.Sprintf("its aliases expand to more than %d values", MaxNodes), OverLimit: true}
	}
	if r.err != nil {
		return node
	}
	switch parsed.Kind {
	case yaml.AliasNode:
		// An alias inside its own anchor is not yet known, and stays unknown.
		if target, known := r.anchored[parsed.Alias]; known {
			r.size += target.size
			return target.node
		}
	case yaml.ScalarNode:
		node.Kind, node.Text = scalarOf(parsed)
		node.Text = r.source.restore(node.Text)
		if parsed.Anchor != "" {
			node.sharedAs = &[]string{parsed.Anchor}
		}
		from, to := r.places.scalar(start, parsed)
		node.Span, node.origin = r.source.Span(from, to), origin{r.source, int32(from), int32(to)}
	case yaml.SequenceNode:
		node.Kind = List
		for _, item := range parsed.Content {
			node.Items = append(node.Items, r.node(item, depth+1))
			node.Span.End = max(node.Span.End, node.Items[len(node.Items)-1].Span.End)
		}
	case yaml.MappingNode:
		r.fillMap(node, parsed, depth)
	}
	if parsed.Anchor != "" {
		r.anchored[parsed] = sizedNode{node, r.size - sizeBefore}
	}
	return node
}

func (r *yamlReader) fillMap(node *Node, parsed *yaml.Node, depth int) {
	node.Kind, node.Entries = Map, make([]Entry, 0, len(parsed.Content)/2)
	var merged []*Node
	for i := 0; i+1 < len(parsed.Content); i += 2 {
		key, value := r.node(parsed.Content[i], depth+1), r.node(parsed.Content[i+1], depth+1)
		node.Span.End = max(node.Span.End, key.Span.End, value.Span.End)
		if parsed.Content[i].Tag == "!!merge" {
			merged = append(append(merged, value), value.Items...)
			continue
		}
		name := key.Text
		if key.Kind == Bool {
			name = parsed.Content[i].Value
		}
		if names := value.sharedAs; names != nil && len(*names) < maxSharedNames && !slices.Contains(*names, name) {
			*names = append(*names, name)
		}
		node.Entries = append(node.Entries, Entry{name, key.Span, value})
	}
	if len(merged) > 0 && r.err == nil {
		mergeInto(node, merged)
	}
}

// mergeInto applies "<<": a map's own keys win, then those of the earlier sources.
func mergeInto(node *Node, sources []*Node) {
	present := map[string]bool{}
	for _, entry := range node.Entries {
		present[entry.Key] = true
	}
	for _, source := range sources {
		for _, entry := range source.Entries {
			if !present[entry.Key] {
				present[entry.Key] = true
				node.Entries = append(node.Entries, entry)
			}
		}
	}
}

// scalarOf follows YAML 1.1, as kubectl, Helm and Ansible do.
func scalarOf(parsed *yaml.Node) (Kind, string) {
	text := parsed.Value
	if parsed.Style == 0 {
		switch text {
		case "yes", "Yes", "YES", "on", "On", "ON":
			return Bool, "true"
		case "no", "No", "NO", "off", "Off", "OFF":
			return Bool, "false"
		}
	}
	switch parsed.Tag {
	case "!!null":
		return Null, ""
	case "!!bool":
		return Bool, strings.ToLower(text)
	case "!!int", "!!float":
		// Tools disagree on how they write 0x10, 1_000, 1e3 and 010 back.
		if strings.ContainsAny(text, "_xXoObBeE") || len(text) > 1 && text[0] == '0' && text[1] != '.' {
			return Unknown, text
		}
		return Number, text
	}
	if strings.HasPrefix(parsed.Tag, "!") && !strings.HasPrefix(parsed.Tag, "!!") {
		return Unknown, text
	}
	return String, text
}

func (r *yamlReader) explain(err error) *SyntaxError {
	var cause *yaml.LoadError
	if !errors.As(err, &cause) {
		return &SyntaxError{Span: r.source.Span(0, 0), Message: "it is not well-formed"}
	}
	mark := cause.Mark
	// An unclosed quote or bracket, or a missing colon, shows only later; the context is where it began.
	if cause.ContextMark.Line > 0 && !strings.Contains(cause.ContextMsg, "block") && !strings.Contains(cause.Message, "escape") {
		mark = cause.ContextMark
	}
	at := r.places.offset(mark.Line, mark.Column)
	span := r.source.Span(at, min(at+1, len(r.source.Text)))
	switch {
	case strings.Contains(cause.Message, "depth"):
		return tooDeep(span)
	case strings.Contains(cause.Message, "anchor"):
		// The library's message quotes the text after the asterisk.
		return &SyntaxError{Span: span, Message: "an unquoted * starts an alias, and this one has no anchor; put the value in quotes"}
	case strings.Contains(cause.Message, "escape"):
		return &SyntaxError{Span: span, Message: `double quotes do not allow this backslash; write \\ or use single quotes`}
	}
	return &SyntaxError{Span: span, Message: cause.Message + "; check the indentation, quotes and commas here"}
}
