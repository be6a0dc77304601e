// Package connect models connectors as Kafka Connect understands them: settings, the plugins that
// they name, and the configuration that takes effect.
package connect

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/document"
)

// Setting is one key and its value.
type Setting struct {
	// Key is what Connect receives, and Spelling is what the file says, such as "tasksMax".
	Key, Spelling string
	// Value is untrimmed. Use Shown to put it in a message.
	Value string
	Kind  document.Kind
	// Unknown tells that the value has a placeholder, is computed or is conditional.
	Unknown bool
	// Conditional tells that a template may leave the setting out.
	Conditional bool
	// Secret tells that the whole value is a credential.
	Secret bool
	// Implied marks a setting that stands outside the config map, such as a Strimzi spec.class.
	Implied bool
	// Default marks a worker's setting that its operator or its image supplies. It stands on the worker's name.
	Default            bool
	KeySpan, ValueSpan document.Span
	// Origin is the Terraform local that sets the value, or nil.
	Origin *document.Entry
}

// NewSetting makes a setting out of a map's entry, under the key that Connect receives.
func NewSetting(key string, entry *document.Entry) Setting {
	value := entry.Value
	if !IsSecretKey(key) && slices.ContainsFunc(value.SharedAs(), IsSecretKey) {
		// A YAML alias has put a secret under a harmless key, whose value could name a topic or a field in any output.
		return Setting{Key: key, Spelling: entry.Key, Value: "${…}", Kind: document.Unknown, Unknown: true, Secret: true, KeySpan: entry.KeySpan, ValueSpan: value.Span}
	}
	return Setting{
		Key: key, Spelling: entry.Key, Value: value.Text, Kind: value.Kind,
		Unknown: value.Kind == document.Unknown || len(Placeholders(key, value.Text)) > 0,
		Secret:  IsSecretKey(key),
		KeySpan: entry.KeySpan, ValueSpan: value.Span,
	}
}

// Span covers the key and, if it follows the key, the value.
func (s *Setting) Span() document.Span {
	span := s.KeySpan
	if s.ValueSpan.File == span.File && s.ValueSpan.Start >= span.End {
		span.End = s.ValueSpan.End
	}
	return span
}

// Shown returns the value as it may appear in any output.
func (s *Setting) Shown() string {
	if s.Secret || MayHoldSecret(s.Key) {
		return Redacted
	}
	return Redact(s.Value)
}

// Placeholders finds the parts of a setting's value that are filled in before a plugin reads it.
func Placeholders(key, value string) []document.Range {
	found := document.Placeholders(value)
	kept := found[:0]
	for _, at := range found {
		if !pluginExpands(key, value[at.Start:at.End]) {
			kept = append(kept, at)
		}
	}
	return kept
}

// pluginExpands tells whether the plugin itself gives a ${name} its meaning. A regex's named
// groups are left to NewConfig, which sees the pattern.
func pluginExpands(key, variable string) bool {
	switch variable {
	case "${topic}", "${timestamp}", "${routedByValue}":
		return ReadsVariables(key)
	}
	if strings.HasSuffix(key, ".replacement") && strings.IndexAny(variable, "xX*") == 0 {
		// This is what people mask a field with.
		return true
	}
	digits := strings.TrimSuffix(strings.TrimPrefix(variable, "${"), "}")
	return strings.HasSuffix(key, "replacement") && strings.Trim(digits, "0123456789") == ""
}
