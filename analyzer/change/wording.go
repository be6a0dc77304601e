package change

import (
	"fmt"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
)

const mostNamed = 4

// listed joins a few items as in `a, b and c`, and counts the rest.
func listed(items []string) string {
	if len(items) > mostNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:mostNamed-1], ", "), len(items)-mostNamed+1)
	} else if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

func quoted(names []string) string {
	items := make([]string, len(names))
	for i, name := range names {
		items[i] = connect.Quote(name)
	}
	return listed(items)
}

// agree picks the word that goes with so many things.
func agree[T any](things []T, one, several string) string {
	if len(things) == 1 {
		return one
	}
	return several
}

// fromTo words an edit to a value, as in `from "a" to "b"`.
func fromTo(old, now connect.Value) string {
	words := func(value connect.Value) string {
		switch text := value.Text; {
		case text == "":
			return "none"
		case value.Setting != nil && connect.MayHoldSecret(value.Setting.Key):
			return value.Setting.Quoted()
		case isClassName(text):
			return connect.Quote(text[strings.LastIndexByte(text, '.')+1:])
		}
		return connect.Quote(value.Text)
	}
	if words(old) == words(now) {
		return "from one value to another"
	}
	return "from " + words(old) + " to " + words(now)
}

func isClassName(text string) bool {
	short := text[strings.LastIndexByte(text, '.')+1:]
	return strings.Count(text, ".") > 2 && !strings.ContainsAny(text, " ,:/") && short != strings.ToLower(short) && short != strings.ToUpper(short)
}
