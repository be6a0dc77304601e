package endpoint

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// sqlOutline is what a query's outermost SELECT shows, in any dialect. The zero value says nothing.
type sqlOutline struct {
	// tail is the first clause that no WHERE can follow.
	tail string
	// selected holds the tokens of each item of the select list, in upper case.
	selected [][]sqlToken
}

type sqlToken struct {
	text string
	// nested tells that it stands inside parentheses.
	nested bool
}

var sqlTokens = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)--[^\n]*|/\*.*?\*/|'[^']*'|"[^"]*"|` + "`[^`]*`" + `|\[[^\]]*\]|[\pL\pN_$#@]+|\S`)
})

// tokenizeSQL returns nil for a query that dialects would read in different ways, and for one that
// ends in a line comment, which swallows whatever the connector appends.
func tokenizeSQL(query string) (tokens []sqlToken) {
	depth := 0
	texts := sqlTokens().FindAllString(strings.ToUpper(query), -1)
	for i, text := range texts {
		switch {
		case strings.HasSuffix(text, `\'`), strings.HasPrefix(text, "$$"), text == "'", text == "#", strings.HasPrefix(text, "--") && i == len(texts)-1:
			return nil
		case strings.HasPrefix(text, "--"), strings.HasPrefix(text, "/*"):
			continue
		case text == "(":
			depth++
		}
		tokens = append(tokens, sqlToken{text, depth > 0})
		if text == ")" {
			depth--
		}
	}
	if depth != 0 {
		return nil
	}
	return tokens
}

func outlineSQL(query string) (outline sqlOutline) {
	tokens := tokenizeSQL(query)
	selecting, selects := false, 0
	for i, token := range tokens {
		word, next := token.text, ""
		if token.nested || i > 0 && tokens[i-1].text == "." && word != "*" {
			word = ""
		}
		if i+1 < len(tokens) {
			next = tokens[i+1].text
		}
		switch {
		case word == "SELECT":
			// After a UNION, the appended clause belongs to the last SELECT.
			selects++
			selecting, outline = true, sqlOutline{selected: make([][]sqlToken, 1)}
		case selecting && word == "FROM" && tokens[i-1].text != "DISTINCT":
			selecting = false
		case selecting && word == ",":
			outline.selected = append(outline.selected, nil)
		case selecting:
			last := &outline.selected[len(outline.selected)-1]
			*last = append(*last, token)
		case outline.tail == "" && selects > 0:
			outline.tail = tailClause(word, next)
		}
	}
	if selects != 1 {
		outline.selected = nil
	}
	return outline
}

func tailClause(word, next string) string {
	switch {
	case word == "WHERE", word == "HAVING", word == "LIMIT" && next != "" && strings.Trim(next, "0123456789") == "":
		return word
	case (word == "GROUP" || word == "ORDER") && next == "BY":
		return word + " BY"
	case word == ";" && next == "":
		return "semicolon"
	}
	return ""
}

// lacksColumn tells whether the result certainly has no column of a name.
func (o sqlOutline) lacksColumn(name string) bool {
	isName := func(token sqlToken) bool { return strings.EqualFold(strings.Trim(token.text, "\"'`[]"), name) }
	mayGive := func(item []sqlToken) bool {
		last := len(item) - 1
		if last > 0 && item[last-1] == (sqlToken{text: "AS"}) {
			return isName(item[last])
		}
		return last < 0 || slices.Contains(item, sqlToken{text: "*"}) || slices.ContainsFunc(item, isName)
	}
	return o.selected != nil && !slices.ContainsFunc(o.selected, mayGive)
}
