package reporter

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// These keep a review to one screen, and inside one comment. JSON has everything.
const (
	maxRecords     = 5
	maxDifferences = 8
	maxSettings    = 20
	maxCell        = 160
)

// DiagramComment shows a connector's pipeline as a picture, and in words for email, the mobile app
// and screen readers. For a changed connector it says first what the change does.
func DiagramComment(c report.Connector, link Linker) string {
	return reviewHeading(&c, link) + reviewBody(&c, link, true)
}

func boldName(c *report.Connector) string { return "**" + code(clip(c.Name, maxLabel)) + "**" }

func markdownFacts(c *report.Connector, link Linker) string {
	return strings.Join(append(convert(facts(c), prose), link.place(c.Location)), " · ")
}

func markdownEffect(c *report.Connector) string { return prose(fullStop(effectOf(c))) }

func reviewHeading(c *report.Connector, link Linker) string {
	if c.Review == nil {
		return boldName(c) + " · " + markdownFacts(c, link) + "\n"
	}
	return boldName(c) + ": " + markdownEffect(c) + "<br><sub>" + markdownFacts(c, link) + "</sub>\n"
}

// reviewBody leaves open only the picture and the first record.
func reviewBody(c *report.Connector, link Linker, drawn bool) string {
	var picture, words string
	if drawn {
		g := pipelineGraph(c)
		picture, words = "\n"+fenced("mermaid", g.mermaid()), "\n"+g.inWords(link)
	}
	return picture + recordTables(recordsOf(c)) + foldedSettings(reviewOf(c).Settings, link) + words
}

func recordTables(records []report.RecordChange) string {
	if len(records) == 0 {
		return ""
	}
	first, rest := "\n"+recordTable(records[0]), records[1:]
	if len(rest) == 0 {
		return first
	}
	shown := rest[:min(len(rest), maxRecords-1)]
	tables := strings.Join(convert(shown, recordTable), "\n") + leftOut(len(rest)-len(shown), "more record")
	return first + "\n" + folded(count(len(rest), "more record")+", before and after", tables)
}

func recordTable(record report.RecordChange) string {
	shown := record.Differences[:min(len(record.Differences), maxDifferences)]
	table := "For " + prose(clip(record.Title, 2*maxCell)) + ":\n\n" + markdownHead("Record", "Before", "After")
	for _, d := range shown {
		table += markdownRow(cell(d.Aspect), cmp.Or(cell(d.Before), "—"), cmp.Or(cell(d.After), "—"))
	}
	return table + leftOut(len(record.Differences)-len(shown), "more difference")
}

func cell(text string) string { return prose(clip(text, maxCell)) }

func foldedSettings(settings []report.SettingChange, link Linker) string {
	if len(settings) == 0 {
		return ""
	}
	shown := settings[:min(len(settings), maxSettings)]
	table := markdownHead("Setting", "Before", "After")
	for _, setting := range shown {
		key := code(clip(setting.Key, maxLabel))
		// The head has no line for a setting that is gone.
		if setting.After != nil && setting.Location.File != "" {
			key = link.wrap(key, setting.Location)
		}
		if setting.Origin != "" {
			key += "<br><sub>" + cell(setting.Origin) + "</sub>"
		}
		before, after := contrast(setting)
		table += markdownRow(key, settingCell(before, setting.Before != nil), settingCell(after, setting.After != nil && after != anotherSecret))
	}
	return "\n" + folded(count(len(settings), "effective setting")+" changed", table+leftOut(len(settings)-len(shown), "more setting"))
}

func settingCell(text string, isValue bool) string {
	if isValue {
		return code(text)
	}
	return "*" + text + "*"
}

func leftOut(n int, noun string) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("\nAnd %s, which `--format json` lists.\n", count(n, noun))
}

func markdownHead(titles ...string) string {
	return markdownRow(titles...) + strings.Repeat("|:--", len(titles)) + "|\n"
}

// markdownRow escapes each bar, which ends a cell even inside code.
func markdownRow(cells ...string) string {
	return "| " + strings.Join(convert(cells, func(cell string) string { return strings.ReplaceAll(cell, "|", `\|`) }), " | ") + " |\n"
}

// The summary of a fold is HTML, so it holds only our own words.
func foldStart(summary string) string { return "<details><summary>" + summary + "</summary>\n\n" }

const foldEnd = "\n</details>\n"

func folded(summary, markdown string) string { return foldStart(summary) + markdown + foldEnd }
