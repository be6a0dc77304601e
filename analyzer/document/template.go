package document

import "slices"

// Template is the outline of a file's control flow. Nothing in it is ever evaluated.
type Template struct {
	// Branches are the stretches of text under an if, an else or a loop.
	Branches []Span
	// Insertions are lines on which an expression may write any number of settings.
	Insertions []Span
	// Loops are those of the branches that may be written many times.
	Loops []Span
	// Computes tells that the text has an expression of a template language, and not just a {{NAME}} to replace.
	Computes bool
}

// HasFlow tells whether the text is a template with more in it than values.
func (t Template) HasFlow() bool { return len(t.Branches)+len(t.Insertions) > 0 }

// Conditional tells whether one place can be missing from the output while the anchor is in it.
func (t Template) Conditional(place, anchor Span) bool { return separates(t.Branches, place, anchor) }

// Repeats tells whether one place can be written many times for each time that the anchor is.
func (t Template) Repeats(place, anchor Span) bool { return separates(t.Loops, place, anchor) }

func separates(branches []Span, place, anchor Span) bool {
	return slices.ContainsFunc(branches, func(branch Span) bool { return branch.Contains(place) && !branch.Contains(anchor) })
}

// InsertsInto tells whether an expression may write settings into a stretch of text.
func (t Template) InsertsInto(extent Span) bool {
	return slices.ContainsFunc(t.Insertions, extent.Contains)
}

// Alters tells whether control flow starts inside a stretch of text.
func (t Template) Alters(value Span) bool {
	return t.InsertsInto(value) || slices.ContainsFunc(t.Branches, value.Contains)
}

// Around returns the part of the outline that touches a stretch of text.
func (t Template) Around(extent Span) Template {
	touching := func(spans []Span) (kept []Span) {
		for _, span := range spans {
			if span.Start <= extent.End && extent.Start <= span.End {
				kept = append(kept, span)
			}
		}
		return kept
	}
	return Template{touching(t.Branches), touching(t.Insertions), touching(t.Loops), t.Computes}
}

// Inherit adds the control flow of the document that holds this one.
func (d *Document) Inherit(outer Template) {
	own := &d.Template
	own.Branches, own.Insertions = append(own.Branches, outer.Branches...), append(own.Insertions, outer.Insertions...)
	own.Loops = append(own.Loops, outer.Loops...)
	d.forgiveTemplateCommas()
}

// forgiveTemplateCommas drops each trailing comma that the template may leave out, or write something after.
func (d *Document) forgiveTemplateCommas() {
	d.Lapses = slices.DeleteFunc(d.Lapses, func(lapse Lapse) bool {
		inBranch := func(branch Span) bool { return branch.Contains(lapse.Span) }
		return lapse.Kind == TrailingComma && (len(d.Template.Insertions) > 0 || slices.ContainsFunc(d.Template.Branches, inBranch))
	})
}
