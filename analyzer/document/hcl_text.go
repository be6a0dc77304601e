package document

import (
	"regexp"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// hclText is a quoted string or a heredoc, with the text that each of its parts comes to.
type hclText struct {
	file     *HCLFile
	template *hclsyntax.TemplateExpr
	parts    []string
}

func (m *Module) text(file *HCLFile, template *hclsyntax.TemplateExpr) *Node {
	parts := make([]string, len(template.Parts))
	for i, part := range template.Parts {
		parts[i] = m.textOfPart(file, part)
	}
	node := &Node{Text: strings.Join(parts, ""), Span: file.span(template.Range())}
	if strings.Contains(node.Text, "\n") || strings.HasPrefix(node.Text, "{") {
		m.texts[node] = hclText{file, template, parts}
	}
	return node
}

func literalText(part hclsyntax.Expression) (string, bool) {
	if literal, isLiteral := part.(*hclsyntax.LiteralValueExpr); isLiteral && literal.Val.Type() == cty.String {
		return literal.Val.AsString(), true
	}
	return "", false
}

func (m *Module) textOfPart(file *HCLFile, part hclsyntax.Expression) string {
	if text, isLiteral := literalText(part); isLiteral {
		return text
	}
	value := m.value(file, part)
	switch origin := m.Origins[value.Span]; {
	case strings.HasPrefix(value.Span.Text(), "%{") && strings.Contains(value.Span.Text(), "\n"):
		// A directive may write any number of lines.
		return "\n{{ " + elided + " }}\n"
	case value.Kind == Map, value.Kind == List, value.Kind == Null, origin != nil && m.isSecret(origin.Key):
		return computed(value.Span, elided).Text
	}
	return value.Text
}

// Content returns the text of a string that may hold a document, else nil.
func (m *Module) Content(node *Node) *View {
	text, isText := m.texts[node]
	if !isText {
		return nil
	}
	rewrite := text.file.View().Rewrite()
	a := aligner{source: &masked{View: rewrite.parent}, rewrite: rewrite}
	if strings.HasPrefix(text.file.span(text.template.Range()).Text(), `"`) {
		a.quote = '"'
	}
	for i, part := range text.template.Parts {
		span := text.file.span(part.Range())
		if _, isLiteral := literalText(part); isLiteral {
			a.at, a.end = span.Start, span.End
			a.align(text.parts[i])
		} else {
			rewrite.Replace(span.Start, span.End, text.parts[i])
		}
	}
	return rewrite.View()
}

var expressions = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{[^{}:]*[.…][^{}:]*\}`) })

// ExpressionsAsCommands rewrites the unknown values in a string's content, such as ${var.url}, so that a shell parser accepts them.
func ExpressionsAsCommands(view *View) *View {
	rewrite, kept := view.Rewrite(), 0
	for _, match := range expressions().FindAllStringIndex(view.Text, -1) {
		rewrite.Keep(kept, match[0])
		rewrite.Replace(match[0], match[1], unknownOutput)
		kept = match[1]
	}
	rewrite.Keep(kept, len(view.Text))
	return rewrite.View()
}
