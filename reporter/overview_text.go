package reporter

import (
	"io"

	"github.com/connectlint/connectlint/analyzer/report"
)

// OverviewText draws each environment for a terminal. It leaves nothing out.
func OverviewText(w io.Writer, r *report.Report, opts TextOptions) error {
	t := newTerminal(w, opts)
	if len(r.Connectors) == 0 {
		t.warnOfNoConnector()
	}
	for i, o := range overviews(r) {
		if i > 0 {
			t.line()
		}
		t.line(t.paint(bold, o.title()), " · ", o.tally())
		for _, h := range o.hubs {
			t.line()
			t.hub(o, h)
		}
	}
	return t.Flush()
}

func (t terminal) hub(o *overview, h *hub) {
	for _, writer := range h.writers {
		t.node("  ", o.box(writer), true)
	}
	for _, failer := range h.failers {
		t.line("  ", t.paint(faint, "failed records of "+failer.Name))
	}
	if len(h.writers)+len(h.failers) == 0 {
		t.line("  ", t.paint(faint, "no writer seen"))
	}
	t.line("  ↓")
	t.node("  ", h.box(len(h.topics)), len(h.readers) > 0)
	for i, reader := range h.readers {
		branch, rail := "  ├→ ", "  │    "
		if i == len(h.readers)-1 {
			branch, rail = "  ╰→ ", "       "
		}
		box := o.box(reader)
		t.line(branch, t.heading(box))
		for _, l := range box.lines {
			t.line(rail, t.paint(faint, l.text))
		}
	}
}
