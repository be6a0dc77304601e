package document

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Module turns the blocks of one folder's Terraform files into trees. It resolves what the files
// alone decide. Any other expression is an Unknown node, whose Items are its operands.
type Module struct {
	// Origins give the local that sets a scalar, by the span of the reference to it.
	Origins map[Span]*Entry
	// Merged are the maps that are part of a larger one.
	Merged map[Span]bool

	files    func() []*HCLFile
	isSecret func(name string) bool
	locals   map[string]*local
	texts    map[*Node]hclText
	depth    int
	size     int
	err      *SyntaxError
}

type local struct {
	file      *HCLFile
	attribute *hclsyntax.Attribute
	entry     *Entry
	// open marks one that is being evaluated, or that an override file declares again.
	open bool
}

// NewModule asks for the folder's files only when it meets a local. One whose name is secret is
// never copied into a longer text.
func NewModule(files func() []*HCLFile, isSecret func(name string) bool) *Module {
	return &Module{files: files, isSecret: isSecret, Origins: map[Span]*Entry{}, Merged: map[Span]bool{}, texts: map[*Node]hclText{}}
}

// Tree returns a block as a map of its arguments and inner blocks.
func (m *Module) Tree(block Block) *Node {
	return m.body(block.file, block.body, block.Span)
}

func (m *Module) body(file *HCLFile, body *hclsyntax.Body, span Span) *Node {
	node := &Node{Kind: Map, Span: span}
	for _, attribute := range attributesOf(body) {
		node.Entries = append(node.Entries, Entry{Key: attribute.Name, KeySpan: file.span(attribute.NameRange), Value: m.value(file, attribute.Expr)})
	}
	for _, block := range body.Blocks {
		node.Entries = append(node.Entries, Entry{Key: block.Type, KeySpan: file.span(block.TypeRange), Value: m.body(file, block.Body, file.span(block.Range()))})
	}
	return node
}

func (m *Module) local(name string) *Entry {
	if m.locals == nil {
		m.declareLocals()
	}
	found := m.locals[name]
	if found == nil || found.open {
		return nil
	}
	if found.entry == nil {
		found.open = true
		found.entry = &Entry{Key: name, KeySpan: found.file.span(found.attribute.NameRange), Value: m.value(found.file, found.attribute.Expr)}
		found.open = false
	}
	return found.entry
}

func (m *Module) declareLocals() {
	m.locals = map[string]*local{}
	for _, file := range m.files() {
		for _, block := range file.body.Blocks {
			if block.Type != "locals" {
				continue
			}
			for name, attribute := range block.Body.Attributes {
				m.locals[name] = &local{file: file, attribute: attribute, open: m.locals[name] != nil}
			}
		}
	}
}

// reference follows local.name and any keys after it.
func (m *Module) reference(span Span, steps hcl.Traversal) *Node {
	var entry *Entry
	if steps.RootName() == "local" && len(steps) > 1 {
		entry = m.local(stepName(steps[1]))
	}
	for i := 2; i < len(steps) && entry != nil; i++ {
		entry = entry.Value.Entry(stepName(steps[i]))
	}
	if entry == nil || !m.afford(entry.Value, span) {
		return computed(span, span.Text())
	}
	if entry.Value.Kind == Map || entry.Value.Kind == List {
		return entry.Value
	}
	here := *entry.Value
	here.Span = span
	if text, isText := m.texts[entry.Value]; isText {
		m.texts[&here] = text
	}
	m.Origins[span] = entry
	if further := m.Origins[entry.Value.Span]; further != nil && !m.isSecret(entry.Key) {
		m.Origins[span] = further
	}
	return &here
}

func stepName(step hcl.Traverser) string {
	switch step := step.(type) {
	case hcl.TraverseAttr:
		return step.Name
	case hcl.TraverseIndex:
		if step.Key.Type() == cty.String {
			return step.Key.AsString()
		}
	}
	return ""
}

// afford counts a referenced value as if it were a copy, which is what a walk of the tree costs.
func (m *Module) afford(node *Node, at Span) bool {
	if m.size > MaxNodes {
		return false
	}
	if m.size += 1 + len(node.Text)/bytesPerNode; m.size > MaxNodes {
		m.err = &SyntaxError{Syntax: HCL, Span: at, Message: fmt.Sprintf("its locals expand to more than %d values", MaxNodes), OverLimit: true}
	}
	for _, entry := range node.Entries {
		m.afford(entry.Value, at)
	}
	for _, item := range node.Items {
		m.afford(item, at)
	}
	return m.size <= MaxNodes
}

// TakeError tells, once, that the locals have expanded past MaxNodes.
func (m *Module) TakeError() (err *SyntaxError) {
	err, m.err = m.err, nil
	return err
}
