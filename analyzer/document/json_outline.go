package document

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// outlineJSON does what hujson cannot: it bounds the nesting, quotes bare placeholders, turns # into //,
// and finds the values that stand back to back.
func outlineJSON(view *View) (*View, []Range, *SyntaxError) {
	view = withoutShellEscapes(view)
	text := view.Text
	rewrite, kept, growth := view.Rewrite(), 0, 0
	var values []Range
	depth, valueStart, closedAt := 0, 0, -1
	for at := 0; at < len(text); {
		next := at + 1
		switch text[at] {
		case ' ', '\t', '\r', '\n', ':', ',':
		case '"':
			next = endOfQuoted(text, at)
		case '/':
			next = endOfComment(text, at)
		case '{', '[':
			if depth == 0 && closedAt >= 0 {
				values = append(values, Range{valueStart, closedAt})
				valueStart = closedAt
			}
			if depth++; depth > MaxDepth {
				return nil, nil, tooDeep(view.Span(at, next))
			}
		case '}', ']':
			if depth = max(depth-1, 0); depth == 0 {
				closedAt = next + growth
			}
		default:
			if isHashComment(text[at:]) {
				rewrite.Keep(kept, at)
				rewrite.Replace(at, next, "//")
				kept, growth = next, growth+1
				next, _ = endOfLine(text, at)
				break
			}
			next = endOfBareWord(text, at)
			if word := strings.TrimRight(text[at:next], " \t\r"); isBarePlaceholder(word) {
				quoted := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\t", " ").Replace(word) + `"`
				rewrite.Keep(kept, at)
				rewrite.Replace(at, at+len(word), quoted)
				kept, growth = at+len(word), growth+len(quoted)-len(word)
			}
		}
		at = next
	}
	if kept > 0 {
		rewrite.Keep(kept, len(text))
		view = rewrite.View()
	}
	return view, append(values, Range{valueStart, len(view.Text)}), nil
}

// withoutShellEscapes reads \$ as $ in a text whose $VARIABLES show that a shell expands it first.
func withoutShellEscapes(view *View) *View {
	text := view.Text
	if !strings.Contains(text, `\$`) || !shellVariable().MatchString(text) {
		return view
	}
	rewrite, kept := view.Rewrite(), 0
	for at := 0; at+1 < len(text); at++ {
		if text[at] == '\\' {
			if at++; text[at] == '$' {
				rewrite.Keep(kept, at-1)
				kept = at
			}
		}
	}
	rewrite.Keep(kept, len(text))
	return rewrite.View()
}

var shellVariable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\\]\$\{?[A-Z][A-Z0-9_]+\b`) })

// endOfQuoted returns the offset after the double quote that closes the one at start.
func endOfQuoted(text string, start int) int {
	for at := start + 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			return at + 1
		}
	}
	return len(text)
}

// isHashComment tells a comment from a #{placeholder}.
func isHashComment(text string) bool { return text[0] == '#' && !strings.HasPrefix(text, "#{") }

func endOfComment(text string, start int) int {
	closer := "\n"
	if strings.HasPrefix(text[start:], "/*") {
		closer = "*/"
	} else if !strings.HasPrefix(text[start:], "//") {
		return start + 1
	}
	if length := strings.Index(text[start+2:], closer); length >= 0 {
		return start + 2 + length + len(closer)
	}
	return len(text)
}

// endOfBareWord skips unquoted text, with the brackets of any ${name} or $(command) in it.
func endOfBareWord(text string, start int) int {
	nested := 0
	for at := start; at < len(text); at++ {
		switch c := text[at]; {
		case c == '\n', nested == 0 && at > start && text[at-1] <= ' ' && isHashComment(text[at:]):
			return max(at, start+1)
		case (c == '{' || c == '(') && at > start && (nested > 0 || text[at-1] == '$' || text[at-1] == '#'):
			nested++
		case (c == '}' || c == ')') && nested > 0:
			nested--
		case nested == 0 && at > start && strings.IndexByte(`,:{}[]"/`, c) >= 0:
			return at
		}
	}
	return len(text)
}

func isBarePlaceholder(word string) bool {
	if _, err := strconv.ParseFloat(word, 64); err == nil || strings.HasPrefix(word, "'") {
		return false
	}
	return strings.Contains(word, maskOpen) || len(Placeholders(word)) > 0
}
