package settings

import (
	"fmt"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v4"
)

// Globs selects files by path from the root. Each item is a file, a folder or a pattern.
type Globs []string

// UnmarshalYAML accepts one item or a list.
func (g *Globs) UnmarshalYAML(node *yaml.Node) error {
	items := []string{node.Value}
	if node.Kind != yaml.ScalarNode {
		if err := node.Decode(&items); err != nil {
			return err
		}
	}
	globs, err := NewGlobs(items)
	*g = globs
	return err
}

// NewGlobs cleans and checks patterns, refusing those that would silently match nothing.
func NewGlobs(patterns []string) (Globs, error) {
	globs := make(Globs, len(patterns))
	for i, pattern := range patterns {
		globs[i] = path.Clean(strings.TrimPrefix(pattern, "/"))
		switch {
		case pattern == "", !isValidPattern(globs[i]):
			return nil, fmt.Errorf("%q is not a valid path or glob", pattern)
		case globs[i] == "..", strings.HasPrefix(globs[i], "../"):
			return nil, fmt.Errorf("%q is outside the repository", pattern)
		case strings.HasPrefix(pattern, "!"):
			return nil, fmt.Errorf("%q cannot be negated; list it under exclude", pattern)
		}
	}
	return globs, nil
}

// maxAlternatives bounds what a pattern's braces multiply into, since a match tries each.
const maxAlternatives = 10_000

func isValidPattern(pattern string) bool {
	alternatives := 1
	for group := range strings.SplitSeq(pattern, "{") {
		alternatives = min(alternatives*(strings.Count(group, ",")+1), maxAlternatives+1)
	}
	return alternatives <= maxAlternatives && doublestar.ValidatePattern(pattern)
}

// Match tells whether any item selects the file.
func (g Globs) Match(file string) bool {
	for _, glob := range g {
		if MatchGlob(glob, file) {
			return true
		}
	}
	return false
}

// MatchGlob tells whether a glob names the file, or a folder above it.
func MatchGlob(glob, file string) bool {
	if rest, found := strings.CutPrefix(file, glob); glob == "." || found && (rest == "" || rest[0] == '/') {
		return true
	}
	return IsPattern(glob) && doublestar.MatchUnvalidated(glob+"/**", file+"/-")
}

// IsPattern tells whether a path has wildcards.
func IsPattern(glob string) bool { return strings.ContainsAny(glob, "*?[{") }
