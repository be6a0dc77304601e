package reporter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// MarkdownOptions control the summary.
type MarkdownOptions struct {
	// FailOn is the severity that fails the check. The default is report.Error.
	FailOn report.Severity
	Link   Linker
	// PostedInline holds the IDs of the findings and connectors that have a comment of their own.
	PostedInline map[string]bool
	NoDiagrams   bool
	// MaxBytes limits the length, unless it is 0. The verdict and the coverage are always written,
	// which takes up to 600 bytes.
	MaxBytes int
	// RestInJobSummary tells that a job summary holds what does not fit.
	RestInJobSummary bool
}

// section is a list whose items are written only as far as there is room.
type section struct {
	heading string
	// noun names one item, for the count of those left out.
	noun  string
	count int
	item  func(index int) string
}

func newSection[T any](heading, noun string, items []T, write func(T) string) section {
	return section{heading, noun, len(items), func(index int) string { return write(items[index]) }}
}

// omissionBytes is enough for the sentence that counts what every section left out.
const omissionBytes = 300

// Markdown writes the summary of a report: the verdict, and all that no inline comment shows.
func Markdown(r *report.Report, opts MarkdownOptions) string {
	var page strings.Builder
	page.WriteString(markdownVerdict(r, opts))
	footer := markdownCoverage(r)
	fits := func(text string) bool {
		return opts.MaxBytes == 0 || page.Len()+len(text)+omissionBytes+len(footer) <= opts.MaxBytes
	}
	var omitted []string
	for _, s := range sections(r, opts) {
		for index := range s.count {
			item := s.item(index)
			if index == 0 {
				item = "\n#### " + s.heading + "\n\n" + strings.TrimPrefix(item, "\n")
			}
			if !fits(item) {
				omitted = append(omitted, count(s.count-index, s.noun))
				break
			}
			page.WriteString(item)
		}
	}
	if len(omitted) > 0 {
		advice := "Run"
		if opts.RestInJobSummary {
			advice = "See the job summary, or run"
		}
		fmt.Fprintf(&page, "\n**Left out for lack of room:** %s. %s `connectlint check` and `connectlint draw`.\n", series(omitted), advice)
	}
	return page.String() + footer
}

// sections are in the order of their claim to room.
func sections(r *report.Report, opts MarkdownOptions) []section {
	findings := slices.DeleteFunc(r.New(), func(f report.Finding) bool { return opts.PostedInline[f.ID] })
	worstFirst(findings)
	return []section{
		newSection("Notices", "notice", r.Notices, func(notice string) string { return "- ⚠️ " + prose(notice) + "\n" }),
		newSection("Findings", "finding", findings, func(f report.Finding) string { return findingItem(f, opts.Link) }),
		newSection("Silenced by this change", "silenced finding", r.Silenced, func(s report.Silenced) string {
			return findingItem(s.Finding, opts.Link) + "  - Reason: " + prose(s.Reason) + "\n"
		}),
		newSection("Skipped files", "skipped file", r.Skipped, func(s report.Skipped) string {
			return "- " + code(s.File) + ": " + prose(s.Reason) + "\n"
		}),
		newSection("Connectors", "connector", undrawnChanges(r, opts), func(item string) string { return item }),
		newSection("Not traced to the end", "note on tracing", stopsList(tracingOf(r)), func(list string) string { return list }),
		newSection("Pipelines", "diagram", connectorsToDraw(r, opts), func(c *report.Connector) string {
			return "\n" + DiagramComment(*c, opts.Link)
		}),
	}
}

func markdownVerdict(r *report.Report, opts MarkdownOptions) string {
	failed, outcome, tally := verdict(r, opts.FailOn)
	sign := "✅"
	if failed {
		sign = "❌"
	} else if len(r.Connectors) == 0 {
		sign = "⚠️"
	}
	heading := fmt.Sprintf("### %s connectlint %s: %s\n", sign, strings.ToLower(outcome), tally)
	remarks := strings.TrimSpace(inlineRemark(r, opts.PostedInline) + " " + olderFindings(r))
	if remarks == "" {
		return heading
	}
	return heading + "\n" + remarks + "\n"
}

func inlineRemark(r *report.Report, posted map[string]bool) string {
	var findings, diagrams int
	for i := range r.Findings {
		if posted[r.Findings[i].ID] {
			findings++
		}
	}
	for i := range r.Connectors {
		if posted[r.Connectors[i].ID] {
			diagrams++
		}
	}
	var shown []string
	if findings > 0 {
		shown = append(shown, count(findings, "finding"))
	}
	if diagrams > 0 {
		shown = append(shown, count(diagrams, "diagram"))
	}
	if len(shown) == 0 {
		return ""
	}
	return "The review comments show " + series(shown) + "."
}

func markdownCoverage(r *report.Report) string {
	if len(r.Connectors) == 0 {
		return "\n> [!WARNING]\n> " + noConnectorWarning + "\n"
	}
	return "\n<sub>" + coverage(r) + " " + tracingOf(r).sentence() + "</sub>\n"
}

// stopsList is one item or none, so that the hint stays with the causes.
func stopsList(traced tracing) []string {
	if len(traced.stops) == 0 {
		return nil
	}
	list := ""
	for _, reason := range traced.reasons() {
		list += "- " + prose(reason) + "\n"
	}
	if traced.declarable {
		list += "\n" + prose(declareHint) + "\n"
	}
	return []string{list}
}

func findingItem(f report.Finding, link Linker) string {
	return fmt.Sprintf("- %s in %s: %s (%s)\n", severityLabel(f.Severity), link.place(f.Location), prose(f.Message), code(f.Rule)) +
		relatedList(f.Related, "  ", link)
}

// undrawnChanges gives a line to each changed connector that has no diagram.
func undrawnChanges(r *report.Report, opts MarkdownOptions) (items []string) {
	for i := range r.Removed {
		// A link would point into the head, which may not have the file.
		items = append(items, fmt.Sprintf("- %s was removed from %s.\n", code(r.Removed[i].Name), code(r.Removed[i].File)))
	}
	for i := range r.Connectors {
		switch c := &r.Connectors[i]; {
		case c.Change == report.Reformatted:
			items = append(items, fmt.Sprintf("- %s in %s was reformatted or moved, and runs as before.\n", code(c.Name), opts.Link.place(c.Location)))
		case c.Change != report.Unchanged && opts.NoDiagrams:
			items = append(items, fmt.Sprintf("- %s in %s was %s.\n", code(c.Name), opts.Link.place(c.Location), changeName(c.Change)))
		}
	}
	return items
}

func connectorsToDraw(r *report.Report, opts MarkdownOptions) (connectors []*report.Connector) {
	if opts.NoDiagrams {
		return nil
	}
	for i := range r.Connectors {
		c := &r.Connectors[i]
		runsDifferently := c.Change == report.Modified || c.Change == report.Added
		if (runsDifferently || !r.Compared) && !opts.PostedInline[c.ID] {
			connectors = append(connectors, c)
		}
	}
	return connectors
}
