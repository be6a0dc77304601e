package reporter

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// GitHub's limits, from "SARIF support for code scanning".
const (
	maxSARIFResults     = 25_000
	maxSARIFLocations   = 100
	maxSARIFDescription = 1024
)

// SARIFOptions describe the run to code scanning.
type SARIFOptions struct {
	// Category keeps the alerts of two jobs apart. The default is "connectlint".
	Category string
	// Version is connectlint's own.
	Version string
	// Files holds the analysed files, from which the line hashes come. It may be nil.
	Files fs.FS
}

// SARIF writes every finding about the files, old or new, as SARIF 2.1.0. Past GitHub's limit on
// results it keeps the worst.
func SARIF(w io.Writer, r *report.Report, opts SARIFOptions) error {
	findings := slices.DeleteFunc(slices.Clone(r.Findings), func(f report.Finding) bool { return f.AboutChange })
	if len(findings) > maxSARIFResults {
		worstFirst(findings)
		findings = findings[:maxSARIFResults]
	}
	hasher := lineHasher{files: opts.Files, hashes: map[string][]string{}}
	run := sarifRun{
		ColumnKind: "unicodeCodePoints",
		Results:    convert(findings, func(f report.Finding) sarifResult { return newSARIFResult(f, hasher.at(f.Location)) }),
	}
	run.Tool.Driver = sarifDriver{Name: "connectlint", Version: opts.Version, Rules: convert(r.Rules, newSARIFRule)}
	// GitHub takes the text before the last slash as the category.
	run.AutomationDetails.ID = strings.TrimSuffix(cmp.Or(opts.Category, "connectlint"), "/") + "/"
	return writeJSON(w, sarifLog{
		Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run},
	})
}

func newSARIFRule(rule report.Rule) sarifRule {
	explanation := cmp.Or(rule.Explanation, rule.Summary)
	described := sarifRule{
		ID:               rule.ID,
		ShortDescription: sarifMessage{Text: clip(rule.Summary, maxSARIFDescription)},
		FullDescription:  sarifMessage{Text: clip(strings.Join(strings.Fields(explanation), " "), maxSARIFDescription)},
		Help:             sarifMessage{Text: explanation, Markdown: ruleHelp(rule)},
	}
	described.DefaultConfiguration.Level = rule.Severity.String()
	described.Properties.Tags = []string{"kafka-connect"}
	if rule.Security {
		described.Properties.Tags = append(described.Properties.Tags, "security")
		// Low, medium and high, so that code scanning's own check also fails only on an error.
		described.Properties.SecuritySeverity = [...]string{report.Note: "2.0", report.Warning: "5.0", report.Error: "8.0"}[rule.Severity]
	}
	return described
}

func newSARIFResult(f report.Finding, lineHash string) sarifResult {
	result := sarifResult{
		RuleID:              f.Rule,
		Level:               f.Severity.String(),
		Message:             sarifMessage{Text: sarifText(f.Message)},
		Locations:           []sarifLocation{newSARIFLocation(f.Location)},
		PartialFingerprints: sarifFingerprints{LineHash: lineHash, Identity: f.ID},
	}
	for i, related := range f.Related[:min(len(f.Related), maxSARIFLocations-1)] {
		location := newSARIFLocation(related.Location)
		location.ID, location.Message.Text = i+1, sarifText(related.Label)
		result.RelatedLocations = append(result.RelatedLocations, location)
		// GitHub shows a related location only if the message links to it.
		result.Message.Text += fmt.Sprintf("\n[%s](%d): %s", sarifText(fileLine(related.Location)), location.ID, location.Message.Text)
	}
	return result
}

func newSARIFLocation(at report.Location) (location sarifLocation) {
	line, column := max(at.Line, 1), max(at.Column, 1)
	location.PhysicalLocation.Region = sarifRegion{line, column, line, max(at.EndColumn, column+1)}
	// A colon in the first segment would read as the end of a scheme.
	location.PhysicalLocation.ArtifactLocation.URI = strings.ReplaceAll((&url.URL{Path: at.File}).EscapedPath(), ":", "%3A")
	return location
}

// sarifText escapes braces, which mark a placeholder (SARIF 3.11.5), and brackets, which mark a link (3.11.6).
func sarifText(text string) string {
	var escaped strings.Builder
	backslashes := 0
	for _, r := range Plain(text) {
		switch r {
		case '{', '}':
			escaped.WriteRune(r)
		case '[', ']':
			// The backslashes just written are doubled, or they would cancel this one.
			escaped.WriteString(strings.Repeat(`\`, backslashes+1))
		}
		escaped.WriteRune(r)
		if backslashes++; r != '\\' {
			backslashes = 0
		}
	}
	return escaped.String()
}
