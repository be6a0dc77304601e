package document

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// bareValues finds the placeholders that YAML would take for its own syntax, such as an alias or a
// comment, where they start a value. Only ytt's #@ may hold a quote, so one inside a string is safe to mask too.
var bareValues = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`: +(\*\*\*[^*'"\\\n]*\*\*\*|@[\w.]+@|%[A-Z][A-Z0-9_]{2,}%|#\{[\w.-]+\}#?|#@ [^\r\n]*|<[%A-Za-z][^<>'"\\\n]*>|\$\{[^{}'"\\\n]*\})`)
})

var bareValueStarts = []string{" ***", " @", " %", " #{", " #@", " <", " ${"}

// maskBareValues hides the placeholders that make YAML invalid until they are filled in.
func (m *masked) maskBareValues() {
	text := m.Text
	if !slices.ContainsFunc(bareValueStarts, func(start string) bool { return strings.Contains(text, start) }) {
		return
	}
	rewrite, kept := m.Rewrite(), 0
	for _, match := range bareValues().FindAllStringSubmatchIndex(text, -1) {
		start, end := match[2], match[3]
		rewrite.Keep(kept, start)
		rewrite.Replace(start, end, m.hide(m.restore(text[start:end])))
		kept = end
	}
	rewrite.Keep(kept, len(text))
	m.View = rewrite.View()
}
