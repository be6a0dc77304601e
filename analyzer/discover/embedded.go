package discover

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// definitionsIn recognises the connectors in a part of a file, such as a string's Content or a
// heredoc. Text that names a class and does not parse is noted in the file's result.
func (p place) definitionsIn(view *document.View, syntax document.Syntax) []connect.Definition {
	doc, err := document.Parse(view, syntax)
	p.extent = view.Span(0, len(view.Text))
	if p.doc != nil {
		// The outer document has already taken its control flow out of the text.
		doc.Template.Branches = slices.Concat(p.doc.Template.Branches, doc.Template.Branches)
		doc.Template.Insertions = slices.Concat(p.doc.Template.Insertions, doc.Template.Insertions)
	}
	p.doc = doc
	p.noteFault(err, view.Text)
	return eachOf(doc.Roots, p.definitions)
}
