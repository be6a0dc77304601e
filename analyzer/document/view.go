package document

import (
	"sort"
	"strings"
)

// View is text to parse that knows where each of its bytes stands in a file. It is a whole file,
// a file with its placeholders masked, or a document inside another's string.
type View struct {
	Text string
	File *File

	parent *View
	pieces []piece
}

// piece says that the view's text from start on came from this range of the parent's text.
type piece struct{ start, from, to int }

// View returns the whole file as a view.
func (f *File) View() *View { return &View{Text: f.Text, File: f} }

// Span returns where a range of the view's text stands in the file.
func (v *View) Span(start, end int) Span {
	if v.parent == nil {
		return Span{v.File, start, end}
	}
	from := v.parentOffset(start, false)
	return v.parent.Span(from, max(from, v.parentOffset(end, true)))
}

// parentOffset maps an offset. One that ends a range belongs to the piece before it.
func (v *View) parentOffset(offset int, endsRange bool) int {
	after := sort.Search(len(v.pieces), func(i int) bool {
		return v.pieces[i].start > offset || endsRange && v.pieces[i].start == offset
	})
	index := max(after-1, 0)
	current, next := v.pieces[index], len(v.Text)
	if index+1 < len(v.pieces) {
		next = v.pieces[index+1].start
	}
	if offset >= next {
		return current.to
	}
	return min(current.from+offset-current.start, current.to)
}

// Rewrite builds a view out of parts of another.
type Rewrite struct {
	parent *View
	text   strings.Builder
	pieces []piece
}

// Rewrite starts an empty view that is derived from this one.
func (v *View) Rewrite() *Rewrite { return &Rewrite{parent: v} }

// Keep appends a range of the parent's text as it is.
func (r *Rewrite) Keep(from, to int) { r.Replace(from, to, r.parent.Text[from:to]) }

// Replace appends text that stands for a range of the parent's text.
func (r *Rewrite) Replace(from, to int, text string) {
	if text != "" {
		r.pieces = append(r.pieces, piece{r.text.Len(), from, to})
		r.text.WriteString(text)
	}
}

// View returns what was built.
func (r *Rewrite) View() *View {
	if len(r.pieces) == 0 {
		r.pieces = []piece{{}}
	}
	return &View{Text: r.text.String(), File: r.parent.File, parent: r.parent, pieces: r.pieces}
}
