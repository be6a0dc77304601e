package document

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Private-use characters enclose the number of a masked expression; every parser takes them as text.
const (
	maskOpen  = "\ue000"
	maskClose = "\ue001"
)

// masked is a view whose template expressions cannot upset a parser.
type masked struct {
	*View
	template    Template
	expressions []string
}

// templateActions finds the actions of Go templates, Jinja and Terraform. A plain ${name} needs no
// mask, but one with quotes in it would end the string around it.
var templateActions = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^(?:\{\{-?\s*/\*.*?\*/\s*-?\}\}|\$?\{\{-?\s*[^\s"{].*?\}\}|\{\{-?\s+".*?\}\}|\{%.*?%\}|\{#\s.*?#\}` +
		`|%\{~?\s*(?:if|else|endif|for|endfor)\b[^}\n]*\}|\$\{[\w.]+\s*[(\[?][^}\n]*\})`)
})

// maxAction bounds the search for an action's end. Long comments are the longest.
const maxAction = 4096

// actionsIn tries the pattern only where an action can start, which is many times faster than a search.
func actionsIn(text string) (actions []Range) {
	for at := 0; ; {
		skipped := strings.IndexAny(text[at:], "{$%")
		if at += skipped; skipped < 0 || at+1 == len(text) {
			return actions
		}
		length := 1
		if next := text[at+1]; next == '{' || text[at] == '{' && (next == '%' || next == '#') {
			if length = actionLength(text[at:min(len(text), at+maxAction)]); length > 0 {
				actions = append(actions, Range{at, at + length})
			}
		}
		at += max(length, 1)
	}
}

// actionLength tries the first line alone first, since the cost of a match grows with the text that is offered.
func actionLength(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	if !strings.Contains(line, "/*") {
		if match := templateActions().FindString(line); match != "" || text[0] != '{' && !strings.HasPrefix(text, "${{") {
			return len(match)
		}
	}
	return len(templateActions().FindString(text))
}

func mask(view *View) *masked {
	text := view.Text
	result := &masked{View: view}
	if !strings.Contains(text, "{{") && !strings.Contains(text, "{%") && !strings.Contains(text, "%{") && !hasComputedVariable(text) {
		return result
	}
	rewrite, kept := view.Rewrite(), 0
	outliner := outliner{view: view, actions: actionsIn(text), template: &result.template}
	for i, action := range outliner.actions {
		rewrite.Keep(kept, action.Start)
		kept = action.End
		if outliner.take(i) {
			rewrite.Replace(action.Start, action.End, result.hide(text[action.Start:action.End]))
		}
	}
	rewrite.Keep(kept, len(text))
	result.View = rewrite.View()
	return result
}

func hasComputedVariable(text string) bool {
	for {
		_, rest, found := strings.Cut(text, "${")
		if !found {
			return false
		}
		end := strings.IndexAny(rest, ":}([?\n")
		if end >= 0 && strings.IndexByte("([?", rest[end]) >= 0 {
			return true
		}
		text = rest
	}
}

func (m *masked) hide(expression string) string {
	m.expressions = append(m.expressions, expression)
	return maskOpen + strconv.Itoa(len(m.expressions)-1) + maskClose
}

// restore puts the masked expressions back into a scalar.
func (m *masked) restore(text string) string {
	if len(m.expressions) == 0 {
		return text
	}
	var restored strings.Builder
	for {
		at := strings.Index(text, maskOpen)
		length, expression := m.expressionAt(text[max(at, 0):])
		if length == 0 {
			return restored.String() + text
		}
		restored.WriteString(text[:at] + expression)
		text = text[at+length:]
	}
}
