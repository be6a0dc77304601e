package settings

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/report"
)

// Selector picks findings. Every part that is given must match.
type Selector struct {
	Rule      string `yaml:"rule"`
	Path      Globs  `yaml:"path"`
	Connector string `yaml:"connector"`
	Key       string `yaml:"key"`

	// Span is where the selector stands in the settings.
	Span document.Span `yaml:"-"`
}

// Ignore hides the findings that it selects.
type Ignore struct {
	Selector `yaml:",inline"`
	Reason   string `yaml:"reason"`
}

// Severity gives the findings that it selects another severity.
type Severity struct {
	Selector `yaml:",inline"`
	Severity report.Severity `yaml:"severity"`
}

// Target is what a selector sees of a finding.
type Target struct{ Rule, File, Connector, Key string }

// Selects tells whether the selector picks a finding.
func (s *Selector) Selects(finding Target) bool {
	return (s.Rule == "" || s.Rule == finding.Rule) && (s.Path == nil || s.Path.Match(finding.File)) &&
		matchName(s.Connector, finding.Connector) && matchName(s.Key, finding.Key)
}

// Identity is the same for two selectors that pick the same findings.
func (s *Selector) Identity() string {
	return strings.Join(append([]string{s.Rule, s.Connector, s.Key}, s.Path...), "\x00")
}

func matchName(pattern, name string) bool {
	if pattern == "" || pattern == name {
		return true
	}
	// A name is no path, so a wildcard also covers its slashes.
	return name != "" && doublestar.MatchUnvalidated(strings.ReplaceAll(pattern, "/", "\x00"), strings.ReplaceAll(name, "/", "\x00"))
}

// SeverityOf returns a finding's severity under the settings. The last entry that selects it wins.
func (s *Settings) SeverityOf(finding Target, severity report.Severity) report.Severity {
	for i := range s.Severities {
		if s.Severities[i].Selects(finding) {
			severity = s.Severities[i].Severity
		}
	}
	return severity
}

// IgnoreOf returns the first ignore that hides a finding, or nil.
func (s *Settings) IgnoreOf(finding Target) *Ignore {
	for i := range s.Ignore {
		if s.Ignore[i].Selects(finding) {
			return &s.Ignore[i]
		}
	}
	return nil
}

// Covers tells whether the paths and exclusions leave a file in.
func (s *Settings) Covers(file string) bool {
	return (len(s.Paths) == 0 || s.Paths.Match(file)) && !s.Exclude.Match(file)
}

// CheckRules refuses a selector whose rule does not exist.
func (s *Settings) CheckRules(exists func(id string) bool) error {
	var selectors []*Selector
	for i := range s.Ignore {
		selectors = append(selectors, &s.Ignore[i].Selector)
	}
	for i := range s.Severities {
		selectors = append(selectors, &s.Severities[i].Selector)
	}
	for _, selector := range selectors {
		if selector.Rule != "" && !exists(selector.Rule) {
			return invalid(selector.Span, "there is no rule %q; `connectlint rules` lists them", selector.Rule)
		}
	}
	return nil
}

func (s *Settings) validateSelectors(root *document.Node) error {
	for i := range s.Ignore {
		ignore := &s.Ignore[i]
		if err := ignore.place(root.Get("ignore").Items[i]); err != nil {
			return err
		}
		if strings.TrimSpace(ignore.Reason) == "" {
			return invalid(ignore.Span, "this ignore needs a reason")
		}
	}
	for i := range s.Severities {
		entry := &s.Severities[i]
		if err := entry.place(root.Get("severities").Items[i]); err != nil {
			return err
		}
		if entry.Severity < report.Note || entry.Severity > report.Error {
			return invalid(entry.Span, "this entry needs a severity of error, warning or note; to hide findings, use ignore")
		}
	}
	return nil
}

func (s *Selector) place(node *document.Node) error {
	s.Span = node.Span
	if s.Rule == "" && s.Path == nil && s.Connector == "" && s.Key == "" {
		return invalid(s.Span, "this entry selects every finding; give it a rule, path, connector or key")
	}
	for _, pattern := range []string{s.Connector, s.Key} {
		if !isValidPattern(pattern) {
			return invalid(s.Span, "%q is not a valid name or glob", pattern)
		}
	}
	return nil
}
