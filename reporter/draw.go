package reporter

import (
	"io"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// DrawText draws each connector's pipeline for a terminal.
func DrawText(w io.Writer, r *report.Report, opts TextOptions) error {
	t := newTerminal(w, opts)
	if len(r.Connectors) == 0 {
		t.warnOfNoConnector()
	}
	for i := range r.Connectors {
		if i > 0 {
			t.line()
		}
		c := &r.Connectors[i]
		t.line(t.paint(bold, c.Name), " · ", role(c), " · ", t.paint(faint, fileLine(c.Location)))
		t.graph(pipelineGraph(c))
	}
	return t.Flush()
}

var terminalLooks = [...]struct {
	symbol string
	color  style
}{
	connectorNode: {"■", cyan},
	transformNode: {"●", bold},
	converterNode: {"□", bold},
	topicNode:     {"≡", green},
	gateNode:      {"◇", yellow},
	outcomeNode:   {"×", red},
	neighbourNode: {"▫", faint},
}

// graph draws the nodes down a rail. A gated transform stands beside the rail, which is then its bypass.
func (t terminal) graph(g *graph) {
	for id := 0; id < len(g.nodes) && !g.nodes[id].failure; id++ {
		entry, continues := g.edgeFrom(id, flowEdge)
		t.node("  ", g.nodes[id], continues)
		if bypass, gated := g.edgeFrom(id, bypassEdge); gated {
			id = entry.to
			t.branch(g, entry, bypass)
		} else if continues {
			t.line("  ↓", t.captions(" ", entry))
		}
	}
	t.line()
	t.line("  ", failureHeading, " ", strings.Join(convert(g.failureNodes(), t.outcome), " → "))
}

func (t terminal) branch(g *graph, entry, bypass edge) {
	exit, rejoins := g.edgeFrom(entry.to, flowEdge)
	t.line("  ├─╮ ", t.paint(faint, entry.label))
	t.node("  │ ", g.nodes[entry.to], rejoins)
	if rejoins {
		if cargo := t.captions("  │ ↓ ", exit); cargo != "" {
			t.line(cargo)
		}
		t.line("  ├─╯ ", t.paint(faint, bypass.label))
	} else {
		t.line("  ↓   ", t.paint(faint, bypass.label))
	}
}

// captions writes an edge's words after a lead, or nothing if it has none.
func (t terminal) captions(lead string, e edge) string {
	if captions := e.captions(); len(captions) > 0 {
		return lead + t.paint(faint, strings.Join(captions, " "))
	}
	return ""
}

func (t terminal) heading(n node) string {
	look := terminalLooks[n.kind]
	heading := t.paint(look.color, look.symbol+" "+n.title)
	if n.caption != "" {
		heading += " · " + Plain(n.caption)
	}
	heading += t.badge("  ", n.edit)
	for _, fault := range n.faults {
		heading += "  " + t.paint(red, faultSign+" "+fault)
	}
	return heading
}

func (t terminal) node(indent string, n node, continues bool) {
	rail := " "
	if continues {
		rail = "│"
	}
	t.line(indent, t.heading(n))
	for _, l := range n.lines {
		t.line(indent, rail, "   ", t.paint(lookOf(l.edit).terminal, l.marked()))
	}
}

func (t terminal) outcome(n node) string {
	text := t.paint(terminalLooks[n.kind].color, n.title)
	if n.caption != "" {
		text += " (" + Plain(n.caption) + ")"
	}
	for _, l := range n.lines {
		text += ", " + Plain(l.text)
	}
	return text + t.badge(" ", n.edit)
}

// badge names an edit after a lead, or writes nothing if there is none.
func (t terminal) badge(lead string, edit report.Edit) string {
	if edit == "" {
		return ""
	}
	return lead + t.paint(lookOf(edit).terminal, "["+badge(edit)+"]")
}
