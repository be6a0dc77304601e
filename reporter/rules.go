package reporter

import (
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

const (
	ruleTextColumns = 80
	ignoreIntro     = "To ignore it, add this to `.connectlint.yml`. Leave out `path`, `connector` or `key` to match any."
)

// RuleList writes a line for each rule.
func RuleList(w io.Writer, rules []report.Rule, opts TextOptions) error {
	t := newTerminal(w, opts)
	idColumns := 0
	for _, rule := range rules {
		idColumns = max(idColumns, len(rule.ID))
	}
	for _, rule := range rules {
		t.line(t.paint(bold, fmt.Sprintf("%-*s", idColumns, rule.ID)), "  ",
			t.paint(severityStyle(rule.Severity), fmt.Sprintf("%-7s", rule.Severity)), "  ", rule.Summary)
	}
	return t.Flush()
}

// RuleText explains one rule, with its examples.
func RuleText(w io.Writer, rule report.Rule, opts TextOptions) error {
	t := newTerminal(w, opts)
	t.line(t.paint(bold, rule.ID), " (", t.paint(severityStyle(rule.Severity), rule.Severity.String()), ")")
	t.line(rule.Summary)
	t.paragraphs(explanation(rule))
	t.examples(red, "Bad", rule.Bad)
	t.examples(green, "Good", rule.Good)
	t.examples(green, "Before", rule.Before)
	t.examples(red, "After", rule.After)
	t.paragraphs(ignoreIntro)
	t.indented(ignoreExample(rule))
	return t.Flush()
}

func (t terminal) paragraphs(text string) {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		t.line()
		for _, line := range wrap(strings.Join(strings.Fields(paragraph), " "), ruleTextColumns) {
			t.line(line)
		}
	}
}

func (t terminal) examples(color style, label string, files []report.ExampleFile) {
	for _, file := range files {
		t.line()
		t.line(t.paint(color, label+":"), " ", file.Name)
		t.indented(file.Text)
	}
}

func (t terminal) indented(text string) {
	for line := range strings.SplitSeq(strings.Trim(text, "\n"), "\n") {
		t.line("    ", line)
	}
}

// RuleReference writes the page that documents every rule. Each rule's anchor is its id.
func RuleReference(rules []report.Rule) string {
	var page strings.Builder
	page.WriteString("# Rules\n\nThis page is generated from the rules, and `connectlint rules ID` prints the same text. " +
		"Each severity is the highest that\nthe rule gives: a finding that rests on an assumption gets a lower one. A wrench marks the rules that\n" +
		"[`check --fix`](command-line.md#fixes) can correct.\n\n" +
		"| Rule | Severity | Finds |\n|---|---|---|\n")
	for _, rule := range rules {
		wrench := ""
		if rule.Fixes != "" {
			wrench = " 🔧"
		}
		fmt.Fprintf(&page, "| [%s](#%[1]s)%s | %s | %s |\n", rule.ID, wrench, rule.Severity, strings.ReplaceAll(prose(rule.Summary), "|", `\|`))
	}
	for _, rule := range rules {
		fmt.Fprintf(&page, "\n## %s\n\n%s: %s\n\n%s", rule.ID, severityLabel(rule.Severity), prose(rule.Summary), ruleHelp(rule))
	}
	return page.String()
}

// ruleHelp is the Markdown that the reference and SARIF share.
func ruleHelp(rule report.Rule) string {
	return explanation(rule) + "\n\n" + markdownExamples("Bad", rule.Bad) + markdownExamples("Good", rule.Good) +
		markdownExamples("Before", rule.Before) + markdownExamples("After", rule.After) +
		ignoreIntro + "\n\n" + fenced("yaml", ignoreExample(rule))
}

func explanation(rule report.Rule) string {
	if rule.Fixes == "" {
		return strings.TrimSpace(rule.Explanation)
	}
	return strings.TrimSpace(rule.Explanation) + "\n\n`check --fix`: " + rule.Fixes
}

func markdownExamples(label string, files []report.ExampleFile) string {
	return strings.Join(convert(files, func(file report.ExampleFile) string {
		language := strings.TrimPrefix(path.Ext(file.Name), ".")
		return "**" + label + ":** " + code(file.Name) + "\n\n" + fenced(language, strings.Trim(file.Text, "\n")) + "\n"
	}), "")
}

func ignoreExample(rule report.Rule) string {
	return "ignore:\n  - {rule: " + rule.ID + ", path: GLOB, connector: NAME, key: KEY, reason: TEXT}"
}
