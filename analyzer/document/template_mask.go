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
func actionsIn(text string, syntax Syntax) (actions []Range) {
	for at := 0; ; {
		skipped := strings.IndexByte(text[at:], '{')
		if skipped < 0 {
			return actions
		}
		start := at + skipped
		next := text[start+1 : min(len(text), start+2)]
		hasSigil := start > at && (text[start-1] == '$' || text[start-1] == '%' && next != "{")
		if at = start + 1; hasSigil {
			start--
		} else if next != "{" && next != "%" && next != "#" {
			continue
		}
		length := actionLength(text[start:min(len(text), start+maxAction)])
		// To properties, a lone variable is a key.
		if length == 0 && syntax != Properties {
			length = variableLine(text, start)
		}
		if length > 0 {
			at = start + length
			actions = append(actions, Range{start, at})
		}
	}
}

// variableLine measures a ${NAME} that has a line to itself, where it may stand for any number of settings.
func variableLine(text string, start int) int {
	before := strings.TrimRight(text[:start], " \t")
	if text[start] != '$' || !strings.HasSuffix(before, "\n") {
		return 0
	}
	end := start + len("${")
	for end < len(text) && isWordByte(text[end]) {
		end++
	}
	if rest := text[end:]; rest == "}" || strings.HasPrefix(rest, "}\n") || strings.HasPrefix(rest, "}\r") {
		return end + 1 - start
	}
	return 0
}

// actionLength tries the first line alone first, since the cost of a match grows with the text that is offered.
func actionLength(text string) int {
	if text[0] == '$' && text[2:min(len(text), 3)] != "{" {
		// Most are a plain ${name} or a config provider's reference.
		if end := strings.IndexAny(text, ":}([?\n"); end < 0 || strings.IndexByte("([?", text[end]) < 0 {
			return 0
		}
	}
	// Every action ends in a brace. This spares the pattern a text that is full of open ones.
	if text = text[:strings.LastIndexByte(text, '}')+1]; text == "" {
		return 0
	}
	line, _, _ := strings.Cut(text, "\n")
	if !strings.Contains(line, "/*") {
		if match := templateActions().FindString(line); match != "" || text[0] != '{' && !strings.HasPrefix(text, "${{") {
			return len(match)
		}
	}
	return len(templateActions().FindString(text))
}

func mask(view *View, syntax Syntax) *masked {
	text := view.Text
	result := &masked{View: view, template: Template{Computes: strings.Contains(text, "<%")}}
	actions := actionsIn(text, syntax)
	if actions == nil {
		return result
	}
	rewrite, kept := view.Rewrite(), 0
	outliner := outliner{view: view, actions: actions, template: &result.template}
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
