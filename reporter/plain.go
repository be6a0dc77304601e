// Package reporter writes a report as text, JSON, SARIF, Markdown or Mermaid. Every string in a
// report is a user's text, so each format passes it through its own escaper.
package reporter

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Plain makes text safe for a terminal or a workflow's log. The result is one line. Control and
// invisible characters, which include the bidirectional ones, are spelled out as in "\u202e", and
// neither form of workflow command can start in it.
func Plain(text string) string {
	// The runner obeys "##[" anywhere in a line, and "::" after any indent.
	text = strings.ReplaceAll(spellInvisible(text), "##[", "## [")
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		return strings.Replace(text, "::", ": :", 1)
	}
	return text
}

func spellInvisible(text string) string {
	text = strings.ToValidUTF8(text, string(unicode.ReplacementChar))
	if !strings.ContainsFunc(text, invisible) {
		return text
	}
	var spelled strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			spelled.WriteByte(' ')
		case invisible(r):
			spelled.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			spelled.WriteRune(r)
		}
	}
	return spelled.String()
}

func invisible(r rune) bool {
	if r <= unicode.MaxASCII {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

// columns measures text in a terminal's cells.
func columns(text string) int {
	total := 0
	for _, r := range text {
		total += runeColumns(r)
	}
	return total
}

func runeColumns(r rune) int {
	if r <= unicode.MaxASCII {
		return 1
	}
	if unicode.Is(unicode.Mn, r) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// clip shortens text to at most limit characters, of which the last is then an ellipsis.
func clip(text string, limit int) string {
	count, cut := 0, 0
	for offset := range text {
		count++
		if count == limit {
			cut = offset
		}
		if count > limit {
			return text[:cut] + "…"
		}
	}
	return text
}

// clipStart is like clip, but keeps the end.
func clipStart(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	return "…" + string(runes[len(runes)-limit+1:])
}

// wrap breaks text into lines of at most limit columns, and loses nothing but the spaces at which it
// breaks. It prefers a space, then a comma, then other punctuation, in the second half of the line,
// or an earlier space if that keeps a word whole.
func wrap(text string, limit int) []string {
	var lines []string
	for text != "" {
		end := breakOffset(text, limit)
		lines = append(lines, strings.TrimRight(text[:end], " "))
		text = strings.TrimLeft(text[end:], " ")
	}
	return lines
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}

func breakOffset(text string, limit int) int {
	var used, atSpace, afterComma, afterPunctuation int
	for offset, r := range text {
		late := used > limit/2
		if r == ' ' && (late || columns(firstWord(text[offset+1:])) <= limit) {
			atSpace = offset
		} else if r == ' ' {
			atSpace = 0
		}
		if used += runeColumns(r); used > limit {
			return cmp.Or(atSpace, afterComma, afterPunctuation, offset)
		}
		if late && r == ',' {
			afterComma = offset + 1
		}
		if late && strings.ContainsRune(".-_/|", r) {
			afterPunctuation = offset + 1
		}
	}
	return len(text)
}
