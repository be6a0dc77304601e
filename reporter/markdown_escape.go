package reporter

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/connectlint/connectlint/analyzer/report"
)

// GitHub finds mentions, references, links, emoji and maths after it has parsed the Markdown, so a
// backslash does not stop them. Only code is exempt. So all but ordinary words are written as code.

// Linker returns a permalink to a location, or "" if there is none. A nil Linker links nothing.
type Linker func(report.Location) string

// wrap makes Markdown a link to a location.
func (link Linker) wrap(markdown string, at report.Location) string {
	if link == nil {
		return markdown
	}
	target := link(at)
	if target == "" {
		return markdown
	}
	return "[" + markdown + "](" + linkTarget(target) + ")"
}

// linkTarget percent-encodes whatever could end a Markdown link, or its line.
func linkTarget(url string) string {
	var encoded strings.Builder
	for _, b := range []byte(url) {
		if b <= ' ' || b > '~' || strings.IndexByte("()<>[]\\`", b) >= 0 {
			fmt.Fprintf(&encoded, "%%%02X", b)
		} else {
			encoded.WriteByte(b)
		}
	}
	return encoded.String()
}

// place writes "file:line" as a link.
func (link Linker) place(at report.Location) string { return link.wrap(code(fileLine(at)), at) }

// code writes text as a code span.
func code(text string) string {
	text = Plain(text)
	if strings.TrimSpace(text) == "" {
		text = `"` + text + `"`
	}
	// Markdown strips one space from each end.
	if strings.Trim(text, "` ") != text {
		text = " " + text + " "
	}
	ticks := backticksAround(text, 1)
	return ticks + text + ticks
}

// fenced writes lines as a code block.
func fenced(language, lines string) string {
	fence := backticksAround(lines, 3)
	return fence + language + "\n" + strings.TrimSuffix(lines, "\n") + "\n" + fence + "\n"
}

// backticksAround returns a run of backticks that is longer than any in text.
func backticksAround(text string, least int) string {
	run := 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// prose writes a sentence that holds a user's text, to follow something else on its line. Quoted
// values, and words that are not ordinary, become code.
func prose(text string) string {
	var words []string
	for rest := Plain(clip(text, maxProse)); ; {
		if rest = strings.TrimLeft(rest, " "); rest == "" {
			return strings.Join(words, " ")
		}
		var word string
		word, rest = cutWord(rest)
		words = append(words, proseWord(word))
	}
}

// maxProse keeps a comment far below GitHub's 65,536 characters, whatever a message quotes.
const maxProse = 2000

// cutWord cuts at the first space that is not inside a leading quotation.
func cutWord(text string) (word, rest string) {
	end := len(text) - len(strings.TrimPrefix(text, "("))
	end += quotationLength(text[end:])
	tail, rest, _ := strings.Cut(text[end:], " ")
	return text[:end+len(tail)], rest
}

// quotationLength measures the double-quoted string at the start of text, if there is one.
func quotationLength(text string) int {
	if !strings.HasPrefix(text, `"`) {
		return 0
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return 0
}

func proseWord(word string) string {
	core := strings.TrimPrefix(word, "(")
	opening := word[:len(word)-len(core)]
	core = strings.TrimRight(core, ".,;:?!")
	if !strings.Contains(core, "(") || quotationLength(core) > 0 {
		core = strings.TrimRight(core, ".,;:?!)")
	}
	closing := word[len(opening)+len(core):]
	switch {
	case core == "":
		return code(word)
	case ordinary(core):
		return word
	case quotationLength(core) == len(core):
		// The quotes stay where they show that a value is empty or padded.
		if value := core[1 : len(core)-1]; value != "" && value == strings.TrimSpace(value) {
			core = value
		}
	}
	return opening + code(core) + closing
}

// ordinary tells whether GitHub leaves a word alone: letters, perhaps with inner hyphens or
// apostrophes, a number or our arrow, unless a part of it could be a commit's id.
func ordinary(word string) bool {
	const shortestCommitID = 7
	hexRun := 0
	for _, r := range word {
		if hexRun++; !unicode.Is(unicode.ASCII_Hex_Digit, r) {
			hexRun = 0
		}
		if hexRun == shortestCommitID {
			return false
		}
	}
	if strings.Trim(word, "0123456789,") == "" || word == "→" {
		return true
	}
	return word != "www" && word == strings.Trim(word, "-") &&
		!strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' && r != '\'' })
}
