package document

import (
	"cmp"
	"fmt"
	"strings"
)

// Limits on one file, far above real use.
const (
	// MaxDepth bounds nesting, since the parsers recurse.
	MaxDepth = 200
	// MaxNodes bounds a tree with its YAML aliases expanded.
	MaxNodes = 2_000_000
	// bytesPerNode is how much text counts as one more value.
	bytesPerNode = 16
)

// Kind is the type of a node.
type Kind uint8

// The kinds of node. An Unknown node is computed by something that we do not run.
const (
	String Kind = iota
	Number
	Bool
	Null
	Map
	List
	Unknown
)

// Node is a value in a document.
type Node struct {
	Kind Kind
	// Text is a scalar's value, with its escapes decoded.
	Text string
	// Entries of a map are in file order, with repeated keys kept.
	Entries []Entry
	Items   []*Node
	Span    Span

	origin origin
	// sharedAs is set on a scalar with a YAML anchor.
	sharedAs *[]string
}

// SharedAs returns a scalar's YAML anchor, and the keys under which it stands.
func (n *Node) SharedAs() []string {
	if n.sharedAs == nil {
		return nil
	}
	return *n.sharedAs
}

// Entry is one key of a map, and its value.
type Entry struct {
	Key     string
	KeySpan Span
	Value   *Node
}

// Entry returns a map's last entry with this key. A nil node has none.
func (n *Node) Entry(key string) *Entry {
	if n == nil {
		return nil
	}
	for i := len(n.Entries) - 1; i >= 0; i-- {
		if n.Entries[i].Key == key {
			return &n.Entries[i]
		}
	}
	return nil
}

// Get follows keys through nested maps, and returns nil if one is missing.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		entry := n.Entry(key)
		if entry == nil {
			return nil
		}
		n = entry.Value
	}
	return n
}

// TextAt returns the text of the scalar that keys lead to, or "".
func (n *Node) TextAt(keys ...string) string {
	if node := n.Get(keys...); node != nil {
		return node.Text
	}
	return ""
}

// Is tells whether the node exists and has this kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Syntax names a file format.
type Syntax string

// The syntaxes that a connector is written in.
const (
	JSON       Syntax = "JSON"
	YAML       Syntax = "YAML"
	Properties Syntax = "properties"
)

// Document is a parsed view.
type Document struct {
	Syntax Syntax
	// Roots are the YAML documents, the JSON values back to back, or the one map of properties.
	Roots []*Node
	// Lapses are faults that we read past and that a strict reader does not.
	Lapses   []Lapse
	Template Template
	// Embedded tells that the text is only a part of its file, such as a string's content.
	Embedded bool
}

// Lapse is one such fault.
type Lapse struct {
	Kind LapseKind
	Span Span
}

// LapseKind tells what a lapse is.
type LapseKind string

// The lapses of JSON.
const (
	Comment       LapseKind = "comment"
	TrailingComma LapseKind = "trailing comma"
)

// SyntaxError tells why a view does not parse. Its message never quotes the text.
type SyntaxError struct {
	Syntax  Syntax
	Span    Span
	Message string
	// OverLimit marks text that may be valid, and that we refuse to read.
	OverLimit bool
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("%s:%d: %s", e.Span.File.Path, e.Span.Line(), e.Message)
}

func tooDeep(at Span) *SyntaxError {
	return &SyntaxError{Span: at, Message: fmt.Sprintf("it is nested more than %d levels deep", MaxDepth), OverLimit: true}
}

// Parse reads a view. Placeholders stay in the scalars' text as they were written. The document
// is never nil: after an error it holds the template's outline and the roots that came before.
func Parse(view *View, syntax Syntax) (*Document, *SyntaxError) {
	masked := mask(view, syntax)
	doc := &Document{Syntax: syntax, Template: masked.template, Embedded: view.parent != nil}
	var err *SyntaxError
	switch syntax {
	case JSON:
		err = parseJSON(masked, doc)
	case YAML:
		err = parseYAML(masked, doc)
	case Properties:
		err = parseProperties(masked, doc)
	}
	doc.forgiveTemplateCommas()
	if err != nil {
		err.Syntax = syntax
		err.Message = cmp.Or(pastingSlip(err), err.Message)
	}
	return doc, err
}

// pastingSlip names a cause that is hard to see, and that a parser's own words would hide.
func pastingSlip(err *SyntaxError) string {
	file := err.Span.File
	line := file.LineAround(err.Span.Start).Text()
	switch {
	case err.OverLimit, err.Syntax == Properties:
	case strings.HasPrefix(strings.TrimSpace(file.Text), "```"):
		return "the file is wrapped in a Markdown code fence; remove the ``` lines"
	case strings.HasPrefix(file.Text, "<<<<<<< "), strings.Contains(file.Text, "\n<<<<<<< "):
		return "the file has merge conflict markers; resolve the conflict"
	case strings.Contains(line, "\u00a0"):
		return "this line has a no-break space; type a plain one"
	case err.Syntax == YAML && strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		return "this line is indented with a tab; YAML needs spaces"
	}
	return ""
}
