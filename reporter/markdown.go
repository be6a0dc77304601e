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
	// which takes up to 800 bytes.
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
	// opening and closing stand around the items, if any is written.
	opening, closing string
	// separator stands between two items.
	separator string
}

func newSection[T any](heading, noun string, items []T, write func(T) string) section {
	return section{heading: heading, noun: noun, count: len(items), item: func(index int) string { return write(items[index]) }}
}

// write returns how many items had room.
func (s section) write(page *strings.Builder, fits func(string) bool) (written int) {
	for ; written < s.count; written++ {
		item := s.item(written)
		if written == 0 {
			item = "\n#### " + s.heading + "\n\n" + s.opening + item
		} else {
			item = s.separator + item
		}
		if !fits(item + s.closing) {
			break
		}
		page.WriteString(item)
	}
	if written > 0 {
		page.WriteString(s.closing)
	}
	return written
}

// maxLeadingChanges is how many changes stand above the findings.
const maxLeadingChanges = 10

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
	var nouns []string
	left := map[string]int{}
	for _, s := range sections(r, opts) {
		if rest := s.count - s.write(&page, fits); rest > 0 {
			if left[s.noun] += rest; left[s.noun] == rest {
				nouns = append(nouns, s.noun)
			}
		}
	}
	if omitted := convert(nouns, func(noun string) string { return count(left[noun], noun) }); len(omitted) > 0 {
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
	changes := changesOf(r)
	leading := min(len(changes), maxLeadingChanges)
	return append([]section{
		newSection("Notices", "notice", r.Notices, func(notice string) string { return "- ⚠️ " + prose(notice) + "\n" }),
		newSection("What changes", "change", changes[:leading], changeItem),
		newSection("Findings", "finding", findings, func(f report.Finding) string { return findingItem(f, opts.Link) }),
		newSection("Silenced by this change", "silenced finding", r.Silenced, func(s report.Silenced) string {
			return findingItem(s.Finding, opts.Link) + "  - Reason: " + prose(s.Reason) + "\n"
		}),
		newSection("Skipped files", "skipped file", r.Skipped, func(s report.Skipped) string {
			return "- " + code(s.File) + ": " + prose(s.Reason) + "\n"
		}),
		newSection("More changes", "change", changes[leading:], changeItem),
		newSection("Not traced to the end", "note on tracing", stopsList(tracingOf(r)), func(list string) string { return list }),
	}, pipelineSections(r, changes, opts)...)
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
	if remark := ApprovalRemark(r, opts.FailOn); remark != "" {
		heading += "\n" + prose(remark) + "\n"
	}
	if remark := inlineRemark(r, opts.PostedInline); remark != "" {
		heading += "\n" + remark + "\n"
	}
	return heading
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
		return "\n> [!WARNING]\n> " + strings.TrimSpace(noConnectorWarning+" "+olderFindings(r)) + "\n"
	}
	return "\n<sub>" + strings.TrimSpace(olderFindings(r)+" "+coverage(r)) + " " + tracingOf(r).sentence() + "</sub>\n"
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
