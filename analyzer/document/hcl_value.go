package document

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// elided stands for an expression that is too long, or too private, to show.
const elided = "…"

// computed makes an unknown value that reads as a placeholder.
func computed(span Span, name string, operands ...*Node) *Node {
	if strings.ContainsAny(name, "\"[\n") {
		name = elided
	}
	return &Node{Kind: Unknown, Text: "${" + name + "}", Items: operands, Span: span}
}

func (m *Module) value(file *HCLFile, expression hclsyntax.Expression) *Node {
	if m.depth >= MaxDepth {
		return computed(Span{File: file.File}, elided)
	}
	m.depth++
	defer func() { m.depth-- }()
	span := file.span(expression.Range())
	switch e := expression.(type) {
	case *hclsyntax.LiteralValueExpr:
		return hclLiteral(span, e.Val)
	case *hclsyntax.TemplateExpr:
		return m.text(file, e)
	case *hclsyntax.TemplateWrapExpr:
		return m.value(file, e.Wrapped)
	case *hclsyntax.ParenthesesExpr:
		return m.value(file, e.Expression)
	case *hclsyntax.ScopeTraversalExpr:
		return m.reference(span, e.Traversal)
	case *hclsyntax.ObjectConsExpr:
		return m.object(file, e)
	case *hclsyntax.TupleConsExpr:
		return &Node{Kind: List, Items: m.values(file, e.Exprs...), Span: span}
	case *hclsyntax.FunctionCallExpr:
		return m.call(span, e, m.values(file, e.Args...))
	case *hclsyntax.ConditionalExpr:
		return computed(span, elided, m.values(file, e.TrueResult, e.FalseResult)...)
	case *hclsyntax.ForExpr:
		return computed(span, elided, m.values(file, e.CollExpr, e.ValExpr)...)
	case *hclsyntax.UnaryOpExpr:
		return hclNumber(span)
	}
	return computed(span, elided)
}

func (m *Module) values(file *HCLFile, expressions ...hclsyntax.Expression) []*Node {
	nodes := make([]*Node, len(expressions))
	for i, expression := range expressions {
		nodes[i] = m.value(file, expression)
	}
	return nodes
}

func hclLiteral(span Span, value cty.Value) *Node {
	switch {
	case value.IsNull():
		return &Node{Kind: Null, Span: span}
	case value.Type() == cty.Bool:
		return &Node{Kind: Bool, Text: span.Text(), Span: span}
	}
	return hclNumber(span)
}

// hclNumber knows a number that Terraform writes back as it stands, unlike 1e3, 010 or 1.0.
func hclNumber(span Span) *Node {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(span.Text(), "-"), ".")
	if strings.Trim(whole+fraction, "0123456789") != "" || len(whole) > 1 && whole[0] == '0' || strings.HasSuffix(fraction, "0") {
		return computed(span, elided)
	}
	return &Node{Kind: Number, Text: span.Text(), Span: span}
}

func (m *Module) object(file *HCLFile, object *hclsyntax.ObjectConsExpr) *Node {
	node := &Node{Kind: Map, Span: file.span(object.Range()), Entries: make([]Entry, len(object.Items))}
	for i, item := range object.Items {
		key := hcl.ExprAsKeyword(item.KeyExpr)
		if wrapper, isWrapped := item.KeyExpr.(*hclsyntax.ObjectConsKeyExpr); isWrapped && (key == "" || wrapper.ForceNonLiteral) {
			key = m.value(file, wrapper.Wrapped).Text
		}
		node.Entries[i] = Entry{Key: key, KeySpan: file.span(item.KeyExpr.Range()), Value: m.value(file, item.ValueExpr)}
	}
	return node
}

func (m *Module) call(span Span, call *hclsyntax.FunctionCallExpr, arguments []*Node) *Node {
	switch name := call.Name; {
	case call.ExpandFinal:
	case name == "merge":
		for _, argument := range arguments {
			m.Merged[argument.Span] = true
		}
		return Merge(span, arguments...)
	case len(arguments) != 1:
	case name == "tomap", name == "tolist", name == "tostring", name == "nonsensitive", name == "sensitive" && arguments[0].Kind == Map:
		return arguments[0]
	case name == "jsondecode", name == "yamldecode":
		if decoded := m.decode(arguments[0], name == "jsondecode"); decoded != nil {
			return decoded
		}
	}
	return computed(span, call.Name+" "+elided, arguments...)
}

// encoded returns what a call of jsonencode or yamlencode was given, and nil for any other node.
func encoded(node *Node) *Node {
	if node.Is(Unknown) && len(node.Items) == 1 && (node.Text == "${jsonencode "+elided+"}" || node.Text == "${yamlencode "+elided+"}") {
		return node.Items[0]
	}
	return nil
}

func (m *Module) decode(text *Node, isJSON bool) *Node {
	view := m.Content(text)
	if view == nil {
		return encoded(text)
	}
	syntax := YAML
	if isJSON {
		syntax = JSON
	}
	if doc, err := Parse(view, syntax); err == nil && len(doc.Roots) == 1 && !doc.Template.HasFlow() {
		return doc.Roots[0]
	}
	return nil
}

// Merge is Terraform's merge. A map that cannot be seen leaves an entry with an unknown key, and is
// taken to fill in the blank values before it.
func Merge(span Span, maps ...*Node) *Node {
	merged, position := &Node{Kind: Map, Span: span}, map[string]int{}
	for layer, source := range maps {
		if source.Kind != Map && source.Kind != Null {
			for i, entry := range merged.Entries {
				if entry.Value.Text == "" && entry.Value.Kind != Map {
					merged.Entries[i].Value = computed(entry.Value.Span, elided)
				}
			}
			merged.Entries = append(merged.Entries, Entry{Key: computed(span, elided).Text, KeySpan: source.Span, Value: source})
		}
		for _, entry := range source.Entries {
			if at, seen := position[entry.Key]; seen && layer > 0 {
				merged.Entries[at] = entry
			} else {
				position[entry.Key], merged.Entries = len(merged.Entries), append(merged.Entries, entry)
			}
		}
	}
	return merged
}
