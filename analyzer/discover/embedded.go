package discover

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// definitionsIn recognises the connectors in a part of a file, such as a string's Content or a
// heredoc. Text that names a class and does not parse is noted in the file's result.
func (p place) definitionsIn(view *document.View, syntax document.Syntax) []connect.Definition {
	p.extent = view.Span(0, len(view.Text))
	return p.definitionsInside(view, syntax)
}

// definitionsInside is definitionsIn for a caller that has set the extent.
func (p place) definitionsInside(view *document.View, syntax document.Syntax) []connect.Definition {
	doc, err := document.Parse(view, syntax)
	if p.doc != nil {
		// The outer document has already taken its control flow out of the text.
		doc.Inherit(p.doc.Template.Around(p.extent))
	}
	p.doc = doc
	p.noteFault(err, view.Text)
	return eachOf(doc.Roots, p.definitions)
}

// syntaxOfString returns "" unless a string is a document that names a connector class.
func syntaxOfString(entry *document.Entry, text string) document.Syntax {
	if !strings.Contains(text, "onnector") || classOffset(text) < 0 && !namesOuterClass(text) {
		return ""
	}
	if looksLikeScript(text) {
		return ""
	}
	name := ""
	if entry != nil {
		name = entry.Key
	}
	// Argo CD and Flux keep a chart's values in a string.
	if name == "values" {
		name += ".yaml"
	}
	syntax := syntaxOf(name, text)
	isScript := strings.Count(text, "<<") > strings.Count(text, "<<:")
	if !Candidate(name) || syntax != document.JSON && (isScript || !strings.Contains(strings.TrimSpace(text), "\n")) {
		return ""
	}
	return syntax
}
