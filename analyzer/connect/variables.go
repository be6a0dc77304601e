package connect

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/document"
)

// WithVariables returns the config with its placeholders filled in. Every setting keeps its place in the file.
func (c *Config) WithVariables(variables map[string]string) *Config {
	if len(variables) == 0 {
		return c
	}
	filled := make([]Setting, 0, len(c.Shadowed)+len(c.Settings))
	for _, setting := range slices.Concat(c.Shadowed, c.Settings) {
		filled = append(filled, setting.withVariables(variables))
	}
	return c.rebuilt(filled)
}

// withVariables leaves a credential a placeholder, so that it can reach no output.
func (s *Setting) withVariables(variables map[string]string) Setting {
	filled := *s
	if !s.Unknown || s.Secret || MayHoldSecret(s.Key) {
		return filled
	}
	for _, at := range slices.Backward(Placeholders(s.Key, s.Value)) {
		name := variableName(s.Value[at.Start:at.End])
		value, declared := variables[name]
		inSecret := slices.ContainsFunc(EmbeddedSecrets(s.Value), func(secret document.Range) bool { return secret.Start < at.End && at.Start < secret.End })
		if declared && !inSecret && !MayHoldSecret(name) && Redact(value) == value {
			filled.Value = filled.Value[:at.Start] + value + filled.Value[at.End:]
		}
	}
	if filled.Value != s.Value && len(Placeholders(s.Key, filled.Value)) == 0 {
		filled.Kind, filled.Unknown = document.String, s.Conditional
	}
	return filled
}

// variableName takes the marks off a placeholder, and a shell's default too.
func variableName(placeholder string) string {
	if name, wrapped := strings.CutPrefix(placeholder, "__"); wrapped {
		return strings.TrimSuffix(name, "__")
	}
	name, _, _ := strings.Cut(strings.Trim(placeholder, "${}()<>%#@ "), ":-")
	return name
}
