package reporter

import (
	"cmp"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// changes writes what a change does: a block for each connector that runs differently, or for each
// cause that several share, and a line for each of the others.
func (t terminal) changes(r *report.Report) {
	changes := changesOf(r)
	for i, c := range changes {
		switch first := c.connectors[0]; {
		case c.shared():
			t.sharedChange(c)
		case c.removed:
			t.line(t.paint(bold, first.Name), Plain(" was removed from "+first.File+": "+aftermath(first)))
		case c.drawn():
			t.review(first)
		default:
			t.line(t.effect(first), " ", t.paint(faint, "("+first.File+")"))
		}
		if i == len(changes)-1 || c.drawn() || changes[i+1].drawn() {
			t.line()
		}
	}
}

func (t terminal) effect(c *report.Connector) string {
	return t.paint(bold, c.Name+": "+fullStop(effectOf(c)))
}

func (t terminal) review(c *report.Connector) {
	t.line(t.effect(c))
	t.line("  ", t.paint(faint, strings.Join(append(facts(c), fileLine(c.Location)), " · ")))
	t.line()
	t.graph(pipelineGraph(c))
	records := recordsOf(c)
	for _, record := range records[:min(len(records), maxRecords)] {
		t.rows("For "+record.Title+":", maxDifferences, convert(record.Differences, func(d report.Difference) string {
			return d.Aspect + ": " + cmp.Or(d.Before, "none") + " → " + cmp.Or(d.After, "none")
		}))
	}
	if len(records) > maxRecords {
		t.line("  and ", count(len(records)-maxRecords, "more record"))
	}
	t.settings(reviewOf(c).Settings)
}

func (t terminal) sharedChange(c change) {
	t.line(t.paint(bold, c.headline()+":"))
	for _, effect := range c.effects() {
		t.line("  For ", Plain(effect))
	}
	t.line("  ", t.paint(faint, "--format markdown draws each of them."))
	t.settings(c.settings())
}

func (t terminal) settings(settings []report.SettingChange) {
	t.rows("Effective settings:", maxSettings, convert(settings, func(setting report.SettingChange) string {
		before, after := contrast(setting)
		return strings.TrimSuffix(setting.Key+": "+before+" → "+after+" · "+setting.Origin, " · ")
	}))
}

func (t terminal) rows(heading string, limit int, rows []string) {
	if len(rows) == 0 {
		return
	}
	t.line()
	t.line("  ", Plain(heading))
	for _, row := range capped(rows, limit) {
		t.line("    ", Plain(row))
	}
}
