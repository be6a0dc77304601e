package reporter

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// This file holds the sentences that the terminal and Markdown share.

const noConnectorWarning = "No connector was found, so nothing was checked. Are the paths right?"

// verdict tells whether the check fails, and says so in words: "Failed" and "2 new errors and 1 new note".
func verdict(r *report.Report, failOn report.Severity) (failed bool, outcome, tally string) {
	adjective := ""
	if r.Compared {
		adjective = "new "
	}
	var counts []string
	for severity := report.Error; severity >= report.Note; severity-- {
		if n := r.CountNew(severity); n > 0 {
			counts = append(counts, count(n, adjective+severity.String()))
		}
	}
	tally = cmp.Or(series(counts), "no "+adjective+"findings")
	if r.Fails(cmp.Or(failOn, report.Error)) {
		return true, "Failed", tally
	}
	return false, "Passed", tally
}

// ApprovalRemark says what the label does to the findings about the change: how to unblock the check,
// or why they do not fail it. It is empty when the label makes no difference.
func ApprovalRemark(r *report.Report, failOn report.Severity) string {
	var listed, blocking, others int
	threshold, labelled := cmp.Or(failOn, report.Error), report.Report{Approval: report.Approved}
	for _, finding := range r.New() {
		if labelled.Blocks(&finding, threshold) {
			others++
		} else if finding.NeedsApproval() {
			listed++
			if r.Blocks(&finding, threshold) {
				blocking++
			}
		}
	}
	label := strconv.Quote(report.ApprovalLabel)
	switch {
	case listed == 0 || r.Approval == report.NoApproval:
		return ""
	case r.Approval == report.Approved:
		return "The label " + label + " accepts " + count(listed, "finding") + " about the change."
	case r.Approval == report.PastApproval:
		return "Findings about the change can fail only a pull request."
	case blocking == 0:
		return ""
	}
	remark := "Blocked by " + count(blocking, "finding") + " about the change. If the change is meant, add the label " + label + " to the pull request."
	if others > 0 {
		remark += " The label does not cover " + count(others, "other finding") + "."
	}
	return remark
}

// coverage says what was read, so that a clean result promises no more than it should.
func coverage(r *report.Report) string {
	files := map[string]bool{}
	for i := range r.Connectors {
		files[r.Connectors[i].File] = true
	}
	return fmt.Sprintf("Checked %s in %s. This covers the files, not the running cluster.",
		count(len(r.Connectors), "connector"), count(len(files), "file"))
}

// olderFindings counts the findings that the base had too. It is empty when there are none.
func olderFindings(r *report.Report) string {
	older := 0
	for i := range r.Findings {
		if r.Findings[i].Old {
			older++
		}
	}
	if older == 0 {
		return ""
	}
	return "The base already had " + count(older, "other finding") + ", which cannot fail this check."
}

func changeName(change report.Change) string {
	return [...]string{
		report.Unchanged: "", report.Reformatted: "reformatted", report.Modified: "changed", report.Added: "added",
	}[change]
}

// role names the kind of connector and its overlay, since a base's connector has the same name and file in each.
func role(c *report.Connector) string {
	if c.Overlay != "" {
		return directionOf(c) + " in the overlay " + c.Overlay
	}
	return directionOf(c)
}

// directionOf names the kind of connector, and how sure that is.
func directionOf(c *report.Connector) string {
	switch {
	case c.Direction == report.UnknownDirection:
		return "direction unknown, drawn as a source"
	case c.DirectionGuessed:
		return "probably a " + string(c.Direction) + ", going by its name"
	default:
		return string(c.Direction) + " connector"
	}
}

// worstFirst sorts findings by severity, and otherwise keeps their order.
func worstFirst(findings []report.Finding) {
	slices.SortStableFunc(findings, func(a, b report.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
}

// fileLine writes "file:line", or only the file when there is no line.
func fileLine(at report.Location) string {
	if at.Line == 0 {
		return at.File
	}
	return at.File + ":" + strconv.Itoa(at.Line)
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// capped keeps at most limit items, and one more that counts the rest.
func capped(items []string, limit int) []string {
	if len(items) <= limit {
		return items
	}
	return append(slices.Clip(items[:limit]), strconv.Itoa(len(items)-limit)+" more")
}

// series joins items as in "a, b and c".
func series(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// excerptLines returns the source line and a marker to stand under it. A long line, such as minified
// JSON, is cut down to the surroundings of the mark.
func excerptLines(excerpt report.Excerpt) (source, marker string) {
	before := clipStart(strings.TrimLeft(excerpt.Before, " \t"), 60)
	marked := clip(excerpt.Marked, 100)
	source = Plain(before + marked + clip(excerpt.After, 60))
	start, end := columns(Plain(before)), columns(Plain(before+marked))
	return source, strings.Repeat(" ", start) + strings.Repeat("^", max(end-start, 1))
}
