// Package fix turns what a rule wants changed into edits of a file's text. It knows no syntax: it
// offers the few ways in which a change may be written, and reading the result tells which is right.
package fix

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// Intent is a change to one file, in terms of its settings.
type Intent struct {
	Title string
	Steps []Step
	// DropsMark saves the file without its byte order mark.
	DropsMark bool
}

// Step is one part of an intent.
type Step struct {
	// setting is nil when the step changes none.
	setting *connect.Setting
	// becomes is what stands in the setting's place afterwards.
	becomes []pair
	// drafts lists the ways to write the step, likeliest first.
	drafts func() []Draft
}

type pair struct{ key, value string }

// Draft is a set of replacements that may carry out an intent.
type Draft []replacement

type replacement struct {
	document.Span
	text string
}

// Set gives a setting another value.
func Set(setting *connect.Setting, value string) Step {
	return Step{setting, []pair{{setting.Key, value}}, func() []Draft {
		if !ownsValue(setting) {
			return nil
		}
		return reword(setting.ValueSpan, setting.Value, value)
	}}
}

// ownsValue tells whether a value stands right after its key. One in a variable or under an anchor
// may have uses that are no settings, which a proof does not see.
func ownsValue(setting *connect.Setting) bool {
	key, value := setting.KeySpan, setting.ValueSpan
	if key.File != value.File || key.End > value.Start {
		return false
	}
	// A JSON patch has the key in its path, and the value in a field of that name.
	between := strings.Replace(key.File.Text[key.End:value.Start], "value", "", 1)
	return strings.Trim(between, blanks+"\r\n:=,\\\"'") == ""
}

// Rename gives a setting another key.
func Rename(setting *connect.Setting, key string) Step {
	return Step{setting, []pair{{key, setting.Value}}, func() []Draft { return reword(setting.KeySpan, setting.Key, key) }}
}

// Add puts a new setting beside one that is there, written in the same way.
func Add(beside *connect.Setting, key, value string) Step {
	return Step{beside, []pair{{beside.Key, beside.Value}, {key, value}}, func() []Draft { return additions(beside, key, value) }}
}

// Remove takes a setting out.
func Remove(setting *connect.Setting) Step {
	return Step{setting, nil, func() []Draft { return removals(setting.Span()) }}
}

// Delete takes out text that is part of no setting.
func Delete(span document.Span) Step {
	return Step{drafts: func() []Draft { return []Draft{{{span, ""}}} }}
}

// Escape keeps a shell or Compose from replacing the variables at these spans, so that a setting has this value.
func Escape(setting *connect.Setting, value string, variables []document.Span) Step {
	return Step{setting, []pair{{setting.Key, value}}, func() (drafts []Draft) {
		// The last is for a shell that Compose starts.
		for _, mark := range []string{`\`, "$", `\$`} {
			var draft Draft
			for _, variable := range variables {
				variable.End = variable.Start
				draft = append(draft, replacement{variable, mark})
			}
			drafts = append(drafts, draft)
		}
		return drafts
	}}
}

// Drafts returns the ways to write an intent in a file. Its steps stand in one syntax, so the nth
// way of one goes with the nth of the others.
func (i *Intent) Drafts(file *document.File) []Draft {
	ways, most := make([][]Draft, len(i.Steps)), 1
	for s, step := range i.Steps {
		if ways[s] = step.drafts(); len(ways[s]) == 0 {
			return nil
		}
		most = max(most, len(ways[s]))
	}
	var drafts []Draft
	for n := range most {
		var draft Draft
		for _, way := range ways {
			draft = append(draft, way[min(n, len(way)-1)]...)
		}
		slices.SortStableFunc(draft, func(a, b replacement) int { return a.Start - b.Start })
		if draft.fits(file) {
			drafts = append(drafts, draft)
		}
	}
	return drafts
}

func (d Draft) fits(file *document.File) bool {
	for i, r := range d {
		if r.File != file || i > 0 && r.Start < d[i-1].End {
			return false
		}
	}
	return true
}
