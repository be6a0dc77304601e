package discover

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

// mayNameClass also holds for a text whose quotes are still escaped, and for a resource's class.
func mayNameClass(text string) bool {
	return strings.Contains(text, connect.ClassKey) || strings.Contains(text, "onnector") && strings.Contains(text, "class")
}

// definitionsInFilled reads a text in which a shell or Terraform fills in values. It is broken only if
// nothing that they fill in could mend it. An open text may be added to, or be no config at all.
func (p place) definitionsInFilled(text *document.View, open bool) []connect.Definition {
	syntax := syntaxOfFilled(text.Text)
	if syntax == "" {
		return nil
	}
	attempt := p
	attempt.result = &found{}
	definitions := attempt.definitionsIn(withInsertions(text), syntax)
	switch broken := attempt.result.broken; {
	case broken != nil && (broken.OverLimit || !open && !mayBeMended(text.Text, syntax)):
		p.result.broken = cmp.Or(p.result.broken, broken)
	case broken != nil, attempt.result.skipped != nil:
		p.skip("a connector in it does not parse until its variables are filled in")
	}
	for i := range definitions {
		definition := &definitions[i]
		definition.Config.Partial = definition.Config.Partial || open && definition.Resource == nil && !isResource(definition.Node)
		if definition.Document.Template.HasFlow() {
			// What is inserted decides whether a comma trails.
			definition.Document.Lapses = nil
		}
	}
	return definitions
}

func syntaxOfFilled(text string) document.Syntax {
	switch trimmed := strings.TrimLeft(text, " \t\r\n["); {
	case strings.HasPrefix(trimmed, "{") && !strings.HasPrefix(trimmed, "{{"):
		return document.JSON
	case strings.Contains(text, "apiVersion:"):
		return document.YAML
	case looksLikeProperties(text) && strings.Contains(strings.TrimSpace(text), "\n"):
		return document.Properties
	case strings.Contains(text, connect.ClassKey+": "), strings.Contains(text, " class: "):
		return document.YAML
	}
	return ""
}

var loneExpansions = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[ \t]*(\$[{(][^\n"{}]*[})],?)[ \t\r]*$`)
})

// withInsertions turns an expansion that has a line to itself into a template's action, which may write any settings.
func withInsertions(text *document.View) *document.View {
	rewrite, kept, at := text.Rewrite(), 0, 0
	for line := range strings.Lines(text.Text) {
		if strings.HasPrefix(strings.TrimSpace(line), "$") {
			if match := loneExpansions().FindStringSubmatchIndex(line); match != nil {
				rewrite.Keep(kept, at+match[2])
				rewrite.Replace(at+match[2], at+match[3], "{{ … }}")
				kept = at + match[3]
			}
		}
		at += len(line)
	}
	if kept == 0 {
		return text
	}
	rewrite.Keep(kept, len(text.Text))
	return rewrite.View()
}

// mayBeMended tells whether an expansion can change the structure: in JSON, only outside a string.
func mayBeMended(text string, syntax document.Syntax) bool {
	inString := false
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			inString = !inString && syntax == document.JSON
		case '$':
			if !inString {
				return true
			}
		}
	}
	return false
}
