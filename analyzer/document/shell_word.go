package document

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// The characters before which a backslash is dropped. Outside quotes that is every one.
const (
	escapedInHeredoc = "$`\\\n"
	escapedInQuotes  = escapedInHeredoc + `"`
	escapedAlways    = ""
)

// word removes the quotes from a word. One that is all the output of an echo or a cat is that output.
func (r *shellReader) word(word *syntax.Word) *View {
	parts := word.Parts
	if len(parts) == 1 {
		if quoted, isQuoted := parts[0].(*syntax.DblQuoted); isQuoted {
			parts = quoted.Parts
		}
	}
	if len(parts) == 1 && r.expand {
		if inner, isCommand := parts[0].(*syntax.CmdSubst); isCommand && len(inner.Stmts) == 1 {
			if printed := r.commands[inner.Stmts[0]].Printed(); printed != nil {
				return printed
			}
		}
	}
	rewrite := r.view.Rewrite()
	start, end := r.extent(word)
	r.addParts(rewrite, start, end, word.Parts, escapedAlways)
	return rewrite.View()
}

// addParts appends a range of the script. It reads the text between the parts from the source, whose offsets it needs.
func (r *shellReader) addParts(rewrite *Rewrite, at, end int, parts []syntax.WordPart, escaped string) {
	for _, part := range parts {
		from, to := r.extent(part)
		if _, isLiteral := part.(*syntax.Lit); isLiteral || from < at || to > end || to-from < 2 {
			continue
		}
		rewrite.unescape(at, from, escaped)
		r.addPart(rewrite, from, to, part, escaped)
		at = to
	}
	rewrite.unescape(at, end, escaped)
}

func (r *shellReader) addPart(rewrite *Rewrite, from, to int, part syntax.WordPart, escaped string) {
	switch part := part.(type) {
	case *syntax.SglQuoted:
		if part.Dollar {
			rewrite.unescapeC(from+2, to-1)
		} else {
			rewrite.Keep(from+1, to-1)
		}
	case *syntax.DblQuoted:
		r.addParts(rewrite, from+strings.IndexByte(r.view.Text[from:to], '"')+1, to-1, part.Parts, escapedInQuotes)
	default:
		if r.expand {
			rewrite.Replace(from, to, placeholderFor(part))
		} else {
			rewrite.unescape(from, to, escaped)
		}
	}
}

// placeholderFor leaves out a default and a command, either of which may hold a secret.
func placeholderFor(part syntax.WordPart) string {
	if variable, isVariable := part.(*syntax.ParamExp); isVariable && variable.Param != nil {
		return "${" + variable.Param.Value + "}"
	}
	return unknownOutput
}

// unknownOutput is a command's output, and is still one to a shell that reads the text again.
const unknownOutput = "$(" + elided + ")"

func (r *Rewrite) unescape(from, to int, escaped string) {
	text := r.parent.Text
	for at := from; at+1 < to; at++ {
		if text[at] != '\\' || escaped != escapedAlways && strings.IndexByte(escaped, text[at+1]) < 0 {
			continue
		}
		r.Keep(from, at)
		if text[at+1] != '\n' {
			r.Replace(at, at+2, text[at+1:at+2])
		}
		at++
		from = at + 1
	}
	r.Keep(from, max(from, to))
}

// unescapeC reads the inside of $'...'. An escape that gives a character by its number is unknown.
func (r *Rewrite) unescapeC(from, to int) {
	const written, meant = `ntr\'"`, "\n\t\r\\'\""
	text := r.parent.Text
	for at := from; at+1 < to; at++ {
		if text[at] != '\\' {
			continue
		}
		if i := strings.IndexByte(written, text[at+1]); i >= 0 {
			r.Keep(from, at)
			r.Replace(at, at+2, meant[i:i+1])
			from = at + 2
		} else if strings.IndexByte("xuU01234567", text[at+1]) >= 0 {
			r.Keep(from, at)
			r.Replace(at, at+2, unknownOutput)
			from = at + 2
		}
		at++
	}
	r.Keep(from, max(from, to))
}

func (r *shellReader) heredoc(redirect *syntax.Redirect) *View {
	if redirect.Hdoc == nil {
		return nil
	}
	start, end := r.extent(redirect.Hdoc)
	// The parser counts the closing line as part of the body.
	end = start + strings.LastIndexByte(r.view.Text[start:end], '\n') + 1
	rewrite := r.view.Rewrite()
	if from, to := r.extent(redirect.Word); strings.ContainsAny(r.view.Text[from:to], `'"\`) {
		rewrite.Keep(start, end)
	} else {
		r.addParts(rewrite, start, end, redirect.Hdoc.Parts, escapedInHeredoc)
	}
	if redirect.Op == syntax.DashHdoc {
		return withoutLeadingTabs(rewrite.View())
	}
	return rewrite.View()
}

func withoutLeadingTabs(view *View) *View {
	rewrite, end := view.Rewrite(), 0
	for line := range strings.Lines(view.Text) {
		end += len(line)
		rewrite.Keep(end-len(strings.TrimLeft(line, "\t")), end)
	}
	return rewrite.View()
}
