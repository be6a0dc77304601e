package kustomize

import (
	"slices"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/document"
)

// jsonPatch applies the operations of RFC 6902, and returns nil if one fails.
func (b *builder) jsonPatch(node *document.Node, operations []*document.Node) *document.Node {
	for _, operation := range operations {
		if b.work++; node == nil || b.exhausted() {
			return nil
		}
		node = operate(node, operation)
	}
	return node
}

func operate(node, operation *document.Node) *document.Node {
	pointer, op, value := operation.Get("path"), operation.TextAt("op"), operation.Get("value")
	keys, from := keysOf(operation.TextAt("path")), keysOf(operation.TextAt("from"))
	if keys == nil {
		return nil
	}
	switch op {
	case "add", "replace":
	case "remove":
		return edit(node, keys, op, document.Entry{})
	case "test":
		if found := lookUp(node, keys); found != nil && value != nil && (found.Text == value.Text || found.Kind == document.Unknown) {
			return node
		}
		return nil
	case "move":
		if value = lookUp(node, from); value != nil {
			node = edit(node, from, "remove", document.Entry{})
		}
	case "copy":
		// Copies of a map into itself would double the tree each time.
		if value = lookUp(node, from); value.Is(document.Map) || value.Is(document.List) {
			value = &document.Node{Kind: document.Unknown, Span: value.Span}
		}
	default:
		return nil
	}
	if value == nil {
		return nil
	}
	keySpan := pointer.Content().Span(strings.LastIndexByte(pointer.Text, '/')+1, len(pointer.Text))
	return edit(node, keys, op, document.Entry{Key: keys[len(keys)-1], KeySpan: keySpan, Value: value})
}

// keysOf splits a JSON pointer. It returns nil for the whole document.
func keysOf(pointer string) []string {
	_, rest, hasKeys := strings.Cut(pointer, "/")
	if !hasKeys {
		return nil
	}
	keys := strings.Split(rest, "/")
	for i, key := range keys {
		keys[i] = strings.ReplaceAll(strings.ReplaceAll(key, "~1", "/"), "~0", "~")
	}
	return keys
}

func lookUp(node *document.Node, keys []string) *document.Node {
	if keys == nil {
		return nil
	}
	for _, key := range keys {
		if index, err := strconv.Atoi(key); err == nil && index >= 0 && index < len(itemsOf(node)) {
			node = node.Items[index]
		} else {
			node = node.Get(key)
		}
	}
	return node
}

// edit returns a copy with one operation done, or nil if its place is missing. As in Kustomize,
// "replace" also adds a key that a map lacks.
func edit(node *document.Node, keys []string, op string, entry document.Entry) *document.Node {
	if node.Is(document.Unknown) {
		return node
	}
	if len(keys) > 1 {
		child := edit(lookUp(node, keys[:1]), keys[1:], op, entry)
		if child == nil {
			return nil
		}
		op, entry = "replace", document.Entry{Key: keys[0], Value: child}
		if old := node.Entry(keys[0]); old != nil {
			entry.KeySpan = old.KeySpan
		}
	}
	switch {
	case node.Is(document.List):
		return editList(node, keys[0], op, entry.Value)
	case !node.Is(document.Map), op == "remove" && node.Entry(keys[0]) == nil:
		return nil
	case op == "remove":
		return withoutKey(node, keys[0])
	}
	return withEntry(node, entry)
}

func editList(list *document.Node, key, op string, value *document.Node) *document.Node {
	items := slices.Clone(list.Items)
	index, err := strconv.Atoi(key)
	if key == "-" {
		index, err = len(items), nil
	}
	switch inserts := op != "remove" && op != "replace"; {
	case err != nil, index < 0, index > len(items), index == len(items) && !inserts:
		return nil
	case inserts:
		items = slices.Insert(items, index, value)
	case op == "remove":
		items = slices.Delete(items, index, index+1)
	default:
		items[index] = value
	}
	return &document.Node{Kind: document.List, Span: list.Span, Items: items}
}
