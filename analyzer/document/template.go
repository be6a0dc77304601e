package document

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Template is the outline of a file's control flow. Nothing in it is ever evaluated.
type Template struct {
	// Branches are the stretches of text under an if, an else or a loop.
	Branches []Span
	// Insertions are lines on which an expression may write any number of settings.
	Insertions []Span
}

// HasFlow tells whether the text is a template with more in it than values.
func (t Template) HasFlow() bool { return len(t.Branches)+len(t.Insertions) > 0 }

// Conditional tells whether one place can be missing from the output while the anchor is in it.
func (t Template) Conditional(place, anchor Span) bool {
	return slices.ContainsFunc(t.Branches, func(branch Span) bool {
		return branch.Contains(place) && !branch.Contains(anchor)
	})
}

// InsertsInto tells whether an expression may write settings into a stretch of text.
func (t Template) InsertsInto(extent Span) bool {
	return slices.ContainsFunc(t.Insertions, extent.Contains)
}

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
	return regexp.MustCompile(`(?s)\{\{-?\s*/\*.*?\*/\s*-?\}\}|\$?\{\{-?\s*[^\s"{].*?\}\}|\{\{-?\s+".*?\}\}|\{%.*?%\}|\{#\s.*?#\}` +
		`|%\{~?\s*(?:if|else|endif|for|endfor)\b[^}\n]*\}|\$\{[\w.]+\s*[(\[?][^}\n]*\}`)
})

func mask(view *View) *masked {
	text := view.Text
	result := &masked{View: view}
	if !strings.Contains(text, "{{") && !strings.Contains(text, "{%") && !strings.Contains(text, "%{") && !hasComputedVariable(text) {
		return result
	}
	rewrite, kept := view.Rewrite(), 0
	var openBranches []int
	for _, match := range templateActions().FindAllStringIndex(text, -1) {
		start, end := match[0], match[1]
		rewrite.Keep(kept, start)
		kept = end
		role := roleOf(text[start:end])
		if role.closes && len(openBranches) > 0 {
			last := len(openBranches) - 1
			result.template.Branches = append(result.template.Branches, view.Span(openBranches[last], start))
			openBranches = openBranches[:last]
		}
		if role.opens {
			openBranches = append(openBranches, end)
		}
		switch {
		case role.writes && standsAlone(text, start, end):
			result.template.Insertions = append(result.template.Insertions, view.Span(start, end))
		case role.writes:
			rewrite.Replace(start, end, result.hide(text[start:end]))
		case !standsAlone(text, start, end) && !strings.HasSuffix(strings.TrimRight(text[:start], " \t"), ","):
			// Control flow inside a value makes that value unknown.
			rewrite.Replace(start, end, result.hide(text[start:end]))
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

type actionRole struct{ opens, closes, writes bool }

func roleOf(action string) actionRole {
	body := strings.TrimLeft(action, "${%-+~ \t\r\n")
	word := body[:len(body)-len(strings.TrimLeft(body, "abcdefghijklmnopqrstuvwxyz_"))]
	isStatement := strings.HasPrefix(action, "{%") || strings.HasPrefix(action, "%{")
	switch word {
	case "if", "range", "with", "for", "define", "block", "macro":
		return actionRole{opens: true}
	case "else", "elif":
		return actionRole{closes: true, opens: true}
	case "end", "endif", "endfor", "endblock", "endmacro", "endwith":
		return actionRole{closes: true}
	}
	isComment := strings.HasPrefix(body, "/*") || strings.HasPrefix(action, "{#")
	assigns := strings.HasPrefix(strings.TrimLeft(action, "{- "), "$") && (strings.Contains(body, ":=") || strings.Contains(body, " = "))
	return actionRole{writes: !isComment && !assigns && (!isStatement || word == "include")}
}

// standsAlone tells whether only blanks and other actions share an action's line.
func standsAlone(text string, start, end int) bool {
	const reach = 400
	before := text[max(0, start-reach):start]
	before = strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:])
	after, _, _ := strings.Cut(text[end:min(len(text), end+reach)], "\n")
	return strings.TrimSpace(templateActions().ReplaceAllString(before+after, "")) == ""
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
		before, rest, found := strings.Cut(text, maskOpen)
		number, after, _ := strings.Cut(rest, maskClose)
		index, err := strconv.Atoi(number)
		if !found || err != nil || index < 0 || index >= len(m.expressions) {
			return restored.String() + text
		}
		restored.WriteString(before + strings.ReplaceAll(m.expressions[index], "\n", " "))
		text = after
	}
}
