package rules

import (
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
)

const rejected = "Connect rejects the connector"

// refusal says when a bad or missing key takes effect.
func refusal(owner *connect.Component, spec *catalog.Key) string {
	if owner.Plugin.CheckedAtStart || spec.CheckedAtStart {
		return "the connector fails at start"
	}
	// Validation checks only an override's type, and only for a client that the connector uses.
	if isClient(owner) {
		return "its " + owner.Name + " client fails to start"
	}
	return rejected
}

func isClient(owner *connect.Component) bool { return owner.Kind == "" && owner.Name != "" }

// readerOf names what reads a component's keys.
func readerOf(owner *connect.Component) string {
	switch {
	case owner.Kind != "":
		return connect.Shorten(owner.ShortClass(), 80)
	case isClient(owner):
		return "the " + owner.Name + " client"
	}
	return "Connect"
}

// release names a version of a component's product, such as "kafka 4.0".
func release(owner *connect.Component, version catalog.Version) string {
	return strings.TrimSpace(owner.Plugin.Product + " " + string(version))
}

// absence says which releases lack something, as in "was removed in kafka 4.0".
func absence(owner *connect.Component, lifetime catalog.Lifetime) string {
	if lifetime.Since != "" && owner.Versions.Before(lifetime.Since) {
		return "does not exist before " + release(owner, lifetime.Since)
	}
	return "was removed in " + release(owner, lifetime.Removed)
}

// successor says what to do about something that a release lacks. The given fix is for one with no new name.
func successor(lifetime catalog.Lifetime, presence connect.Presence, fix string) string {
	if lifetime.ReplacedBy != "" {
		fix = "use " + connect.Quote(lifetime.ReplacedBy)
	}
	if presence == connect.GoneFromNewest {
		fix += ", or give your older version in .connectlint.yml"
	}
	return fix
}

// either lists choices as `"a", "b" or "c"`.
func either(choices []string) string {
	const most = 12
	quoted := make([]string, min(len(choices), most))
	for i := range quoted {
		quoted[i] = strconv.Quote(choices[i])
	}
	if len(choices) > most {
		quoted = append(quoted, "another that the plugin lists")
	}
	last := len(quoted) - 1
	if last < 1 {
		return strings.Join(quoted, "")
	}
	return strings.Join(quoted[:last], ", ") + " or " + quoted[last]
}

// quotePart quotes a part of a value, unless the value holds a secret.
func quotePart(setting *connect.Setting, part string) string {
	if setting.Shown() != setting.Value {
		return setting.Quoted()
	}
	return connect.Quote(part)
}

// keyOf returns a setting's key, ready for a message.
func keyOf(setting *connect.Setting) string {
	return connect.Shorten(connect.Redact(setting.Spelling), 120)
}

// subjectOf identifies a component's key by its class, since an alias may be renamed.
func subjectOf(owner *connect.Component, name string) string {
	if owner.Kind == catalog.Transform || owner.Kind == catalog.Predicate {
		return readerOf(owner) + " " + name
	}
	return owner.Prefix + name
}

// withArticle makes "an envelope" of "envelope", and leaves "bytes" alone.
func withArticle(shape string) string {
	switch {
	case shape == "bytes", shape == "null":
		return shape
	case strings.ContainsAny(shape[:1], "aeiu"):
		return "an " + shape
	}
	return "a " + shape
}
