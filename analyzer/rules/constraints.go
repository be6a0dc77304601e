package rules

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
)

// violation returns the fix for a value that no version of a key accepts, or "". It follows ConfigDef.parseType.
func violation(spec *catalog.Key, value connect.Value) string {
	switch spec.Type {
	case catalog.Boolean:
		if !value.Is("true", "false") {
			return `use "true" or "false"`
		}
		return ""
	case catalog.Short, catalog.Int, catalog.Long, catalog.Double:
		return numberViolation(spec, value.Text)
	}
	switch {
	case value.Text == "" && spec.NonEmpty:
		return "give it a value"
	case len(spec.Values) == 0:
		return ""
	}
	items := []string{value.Text}
	if spec.Type == catalog.List {
		items = value.Items()
	}
	for _, item := range items {
		if choiceOf(spec, item) == "" && !slices.Contains(spec.Values, item) && item != spec.Default {
			return choicesOf(spec)
		}
	}
	return ""
}

// choicesOf offers the choices that the newest release has.
func choicesOf(spec *catalog.Key) string {
	return "use " + either(slices.DeleteFunc(slices.Clone(spec.Values), func(choice string) bool { return spec.ValueLifetimes[choice].Removed != "" }))
}

// choiceOf returns the catalog's spelling of a choice, or "".
func choiceOf(spec *catalog.Key, item string) string {
	for _, choice := range spec.Values {
		if choice == item || spec.IgnoreCase && strings.EqualFold(choice, item) {
			return choice
		}
	}
	return ""
}

func numberViolation(spec *catalog.Key, text string) string {
	number, fix := parseNumber(spec.Type, text)
	switch {
	case fix != "":
		return fix
	case spec.Min != nil && number < *spec.Min:
		return "use at least " + strconv.FormatFloat(*spec.Min, 'f', -1, 64)
	case spec.Max != nil && number > *spec.Max:
		return "use at most " + strconv.FormatFloat(*spec.Max, 'f', -1, 64)
	}
	return ""
}

func parseNumber(kind catalog.Type, text string) (number float64, fix string) {
	bits := 64
	switch kind {
	case catalog.Double:
		// Java allows a type suffix, as in 0.5d.
		number, err := strconv.ParseFloat(strings.TrimRight(text, "dDfF"), 64)
		if errors.Is(err, strconv.ErrSyntax) {
			return 0, "use a number"
		}
		return number, ""
	case catalog.Short:
		bits = 16
	case catalog.Int:
		bits = 32
	}
	whole, err := strconv.ParseInt(text, 10, bits)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Sprintf("use a number that fits in %d bits", bits)
	case err != nil:
		return 0, "use a whole number"
	}
	return float64(whole), ""
}
