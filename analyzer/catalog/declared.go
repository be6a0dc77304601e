package catalog

import (
	"slices"
	"strings"
)

// With returns a plugin that behaves as this one, and also reads the keys of another. Those win.
func (p *Plugin) With(own *Plugin) *Plugin {
	extended := *p
	extended.Keys = slices.Concat(own.Keys, slices.DeleteFunc(slices.Clone(p.Keys), func(key Key) bool { return own.Key(key.Name) != nil }))
	extended.Prefixes = slices.Concat(p.Prefixes, own.Prefixes)
	extended.PrefixLists = slices.Concat(p.PrefixLists, own.PrefixLists)
	extended.Open = p.Open || own.Open
	extended.Lifetime, extended.byName = Lifetime{}, nil
	return &extended
}

// CutVariant splits a class that ends in $Key or $Value. The variant of any other is empty.
func CutVariant(class string) (outer, variant string) {
	if outer, nested, found := strings.Cut(class, "$"); found && (nested == "Key" || nested == "Value") {
		return outer, nested
	}
	return class, ""
}
