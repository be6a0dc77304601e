package document

import (
	"regexp"
	"strings"
	"sync"
)

// placeholderForms are the ways in which people mark text that is filled in later.
var placeholderForms = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`\$?\{\{.*?\}\}+`,
		`\{%.*?%\}|%\{.*?\}`,
		`\$\{(?:[^{}]|\{[^{}]*\})*\}`,
		`\$\([^()]*\)`,
		`\$[A-Za-z_]\w*`,
		`#\{[^{}]+\}#?|\{[A-Za-z_][\w.-]*\}`,
		`<+(?:%=? ?)?[A-Za-z@][^<>=\n]*>+`,
		`__[A-Z][A-Z0-9_]*__|\b_[A-Z][A-Z0-9_]*_\b|%[A-Z][A-Z0-9_]{2,}%`,
		`\*\*\*[^*]*\*\*\*`,
		`\bEXAMPLE_\w+`,
		`^(?:(?:var|local|env)\.\w+|@[\w.]+@|ENC\[.*\]|#@ .*|[xX]{3,}|\.\.\.)$`,
	}, "|"))
})

// Range is a range of bytes in a string.
type Range struct{ Start, End int }

// Placeholders finds the parts of a value that something replaces before Connect uses it. It
// includes every ${name}; the caller knows which of those a plugin reads itself.
func Placeholders(value string) []Range {
	if !mayHoldPlaceholder(value) {
		return nil
	}
	var found []Range
	for _, match := range placeholderForms().FindAllStringIndex(value, -1) {
		if before, text := value[:match[0]], value[match[0]:match[1]]; !isLookAlike(before, text) {
			found = append(found, Range{match[0], match[1]})
		}
	}
	return found
}

// mayHoldPlaceholder spares most values the regular expression.
func mayHoldPlaceholder(value string) bool {
	for i := range len(value) {
		rest := value[i+1:]
		switch value[i] {
		case '{', '<', '%', '@':
			return true
		case '$':
			if rest != "Key" && rest != "Value" {
				return true
			}
		case '*':
			if strings.HasPrefix(rest, "**") {
				return true
			}
		case '_':
			if rest != "" && isUpper(rest[0]) {
				return true
			}
		}
	}
	start := value[:min(len(value), 3)]
	return strings.Contains(value, "EXAMPLE_") || start == "ENC" || start == "var" || start == "loc" || start == "env" || start == "..." || strings.EqualFold(start, "xxx")
}

// isLookAlike recognises a regex's group name and a Java class's nested name.
func isLookAlike(before, text string) bool {
	switch {
	case text[0] == '<':
		return strings.HasSuffix(before, "(?") || strings.HasSuffix(before, "(?P") || strings.HasSuffix(before, `\k`)
	case text[0] == '{' && text[1] != '{':
		return strings.HasSuffix(before, `\p`) || strings.HasSuffix(before, `\P`) || strings.HasSuffix(before, `\x`)
	case text == "$Key" || text == "$Value":
		return true
	case text[0] == '$' && isUpper(text[1]) && text != strings.ToUpper(text):
		return before != "" && isWordByte(before[len(before)-1])
	}
	return false
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func isWordByte(c byte) bool {
	return isUpper(c) || 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c == '_'
}
