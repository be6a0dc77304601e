package fix

import (
	"crypto/sha256"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/report"
)

// Describe makes plain data of a draft for the file with these bytes.
func (i *Intent) Describe(draft Draft, data []byte) *report.Fix {
	described := &report.Fix{Title: i.Title, DropsMark: i.DropsMark, Basis: sha256.Sum256(data)}
	for _, r := range draft {
		end := document.Span{File: r.File, Start: r.End, End: r.End}
		described.Edits = append(described.Edits, report.TextEdit{Line: r.Line(), Column: r.Column(), EndLine: end.Line(), EndColumn: end.Column(), Text: r.text})
	}
	return described
}

// Apply returns a file's bytes with fixes made, in its own encoding, and tells which were. It leaves
// out a fix that is for other bytes, or that touches an earlier one's text.
func Apply(data []byte, fixes ...*report.Fix) (edited []byte, made []bool) {
	file, basis := document.NewFile("", data), sha256.Sum256(data)
	mark, lines := file.Mark, slices.Collect(strings.Lines(file.Text))
	starts := make([]int, len(lines)+1)
	for i, line := range lines {
		starts[i+1] = starts[i] + len(line)
	}
	offset := func(line, column int) int {
		at := starts[line-1]
		for range column - 1 {
			_, size := utf8.DecodeRuneInString(file.Text[at:])
			at += size
		}
		return at
	}
	var all Draft
	made = make([]bool, len(fixes))
	for i, fix := range fixes {
		if fix.Basis != basis {
			continue
		}
		var draft Draft
		for _, edit := range fix.Edits {
			draft = append(draft, replacement{document.Span{Start: offset(edit.Line, edit.Column), End: offset(edit.EndLine, edit.EndColumn)}, edit.Text})
		}
		if made[i] = !slices.ContainsFunc(draft, all.touches); made[i] {
			if all = append(all, draft...); fix.DropsMark {
				mark = ""
			}
		}
	}
	slices.SortStableFunc(all, func(a, b replacement) int { return a.Start - b.Start })
	return document.Encode(all.within(file.Text, 0, len(file.Text)), mark), made
}

func (d Draft) touches(other replacement) bool {
	return slices.ContainsFunc(d, func(r replacement) bool { return r.Start <= other.End && other.Start <= r.End })
}

// within returns a range of the text that holds the whole draft, with the draft made.
func (d Draft) within(text string, start, end int) string {
	var edited strings.Builder
	for _, r := range d {
		edited.WriteString(text[start:r.Start] + r.text)
		start = r.End
	}
	return edited.String() + text[start:end]
}
