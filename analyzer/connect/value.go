package connect

import (
	"strconv"
	"strings"
)

// Value is what a key comes to. Each of its tests is false for an unknown value, so a check
// that asks for what it needs never reports on a guess.
type Value struct {
	// Text is trimmed, as ConfigDef trims it. It is empty for a key with no setting and no default.
	Text    string
	Unknown bool
	// Setting is nil when the key is absent.
	Setting *Setting
	// Assumed marks a default that some of the plugin's possible versions do not have.
	Assumed bool
}

// Is tells whether the value is known to be one of these, ignoring case.
func (v Value) Is(choices ...string) bool {
	for _, choice := range choices {
		if !v.Unknown && strings.EqualFold(v.Text, choice) {
			return true
		}
	}
	return false
}

// True tells whether the value is known to be true.
func (v Value) True() bool { return v.Is("true") }

// False tells whether the value is known to be false.
func (v Value) False() bool { return v.Is("false") }

// Empty tells whether the value is known to be absent or blank.
func (v Value) Empty() bool { return v.Is("") }

// Filled tells whether the value is known and not blank.
func (v Value) Filled() bool { return !v.Unknown && v.Text != "" }

// Int returns the value as a number, if it is known to be one.
func (v Value) Int() (int64, bool) {
	number, err := strconv.ParseInt(v.Text, 10, 64)
	return number, err == nil && !v.Unknown
}

// Items splits the text as ConfigDef splits a list, keeping empty items. The items of an unknown
// value are as written, and any that holds a placeholder may stand for several.
func (v Value) Items() []string {
	if v.Text == "" {
		return nil
	}
	items := strings.Split(v.Text, ",")
	for i, item := range items {
		items[i] = strings.Trim(item, " \t\n\v\f\r")
	}
	return items
}

// Trim is Java's String.trim.
func Trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return r <= ' ' })
}
