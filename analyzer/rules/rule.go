// Package rules holds the checks. A rule is a value: its id, its docs, its examples and its check.
package rules

import (
	"fmt"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/fix"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/report"
)

// Rule is one kind of mistake.
type Rule struct {
	report.Rule
	// Check looks at one connector. Connectors are checked in parallel.
	Check func(*Pass)
	// CheckProject looks at all the files at once.
	CheckProject func(*ProjectPass)
	// HoldsWhenManaged tells that Check also applies to a hosted service's own plugins.
	HoldsWhenManaged bool

	role role
}

// Finding is a mistake, still tied to the model.
type Finding struct {
	Rule     *Rule
	Severity report.Severity
	// Connector is nil for a finding about a whole file.
	Connector *connect.Connector
	// Setting is nil when the finding sits on something else.
	Setting *connect.Setting
	Span    document.Span
	// Subject tells this finding from the rule's others on the connector, across edits: a field, a
	// topic or another connector, and never a line. It defaults to the key, with any alias taken out.
	Subject string
	Message string
	Related []Related
	// Fix is nil unless there is exactly one right edit. It is yet to be proved.
	Fix *fix.Intent

	// stage is where a probe met it.
	stage *connect.Component
}

// Related is a second place that explains a finding.
type Related struct {
	Span  document.Span
	Label string
}

// AtMost lowers the severity of a finding that rests on an assumption.
func (f *Finding) AtMost(severity report.Severity) *Finding {
	f.Severity = min(f.Severity, severity)
	return f
}

// About sets the finding's subject.
func (f *Finding) About(subject string) *Finding {
	f.Subject = subject
	return f
}

// See adds a second place.
func (f *Finding) See(span document.Span, label string) *Finding {
	f.Related = append(f.Related, Related{span, label})
	return f
}

type collector struct {
	rule     *Rule
	findings []*Finding
}

func (c *collector) add(connector *connect.Connector, setting *connect.Setting, span document.Span, message string) *Finding {
	finding := &Finding{Rule: c.rule, Severity: c.rule.Severity, Connector: connector, Setting: setting, Span: span, Message: message}
	c.findings = append(c.findings, finding)
	return finding
}

// Pass is one rule's view of one connector.
type Pass struct {
	*connect.Connector
	Route *flow.Route
	collector
	survey
}

// Report adds a finding on a setting, or on the class if the setting is nil. Values in the
// message must come from Setting.Quoted or connect.Quote.
func (p *Pass) Report(setting *connect.Setting, format string, args ...any) *Finding {
	if setting == nil {
		setting = p.Anchor()
	}
	return p.add(p.Connector, setting, setting.Span(), fmt.Sprintf(format, args...))
}

// ReportAt adds a finding on text that is no setting.
func (p *Pass) ReportAt(span document.Span, format string, args ...any) *Finding {
	return p.add(p.Connector, nil, span, fmt.Sprintf(format, args...))
}

// ProjectPass is one rule's view of all the files.
type ProjectPass struct {
	*connect.Project
	collector
}

// Report adds a finding on a connector's setting.
func (p *ProjectPass) Report(connector *connect.Connector, setting *connect.Setting, format string, args ...any) *Finding {
	return p.add(connector, setting, setting.Span(), fmt.Sprintf(format, args...))
}

// ReportAt adds a finding that belongs to no connector.
func (p *ProjectPass) ReportAt(span document.Span, format string, args ...any) *Finding {
	return p.add(nil, nil, span, fmt.Sprintf(format, args...))
}

// example makes a one-file example.
func example(name, text string) []report.ExampleFile {
	return []report.ExampleFile{{Name: name, Text: text}}
}
