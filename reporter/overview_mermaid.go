package reporter

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// These keep each part of an overview legible, and far inside Mermaid's limits.
const (
	maxOverviewNodes  = 30
	maxOverviewEdges  = 60
	maxEndsOfTopic    = 8
	maxOverviewTopics = 4
)

// OverviewMermaid writes a heading and a fenced block for each environment, or for each part of a large one.
func OverviewMermaid(w io.Writer, r *report.Report) error {
	out := bufio.NewWriter(w)
	separator := ""
	for _, o := range overviews(r) {
		parts := o.parts()
		for i, part := range parts {
			heading := "**" + code(o.title()) + "** · " + o.tally()
			if len(parts) > 1 {
				heading += fmt.Sprintf(" · part %d of %d (a connector can be in several)", i+1, len(parts))
			}
			_, _ = out.WriteString(separator + heading + "\n\n" + fenced("mermaid", part.mermaid()))
			separator = "\n"
		}
	}
	return out.Flush()
}

// overviewPart is as much of an environment as one diagram holds.
type overviewPart struct {
	graph
	of  *overview
	ids map[*report.Connector]int
}

func (o *overview) parts() []*overviewPart {
	var parts []*overviewPart
	for _, h := range o.hubs {
		if len(parts) == 0 || parts[len(parts)-1].endsBefore(h) {
			parts = append(parts, &overviewPart{of: o, ids: map[*report.Connector]int{}})
		}
		parts[len(parts)-1].add(h)
	}
	for _, part := range parts {
		part.shorten()
	}
	return parts
}

// endsBefore lets a full part take a topic that brings no new connector.
func (p *overviewPart) endsBefore(h *hub) bool {
	brings := slices.ContainsFunc(slices.Concat(h.writers, h.readers, h.failers), func(c *report.Connector) bool {
		_, drawn := p.ids[c]
		return !drawn
	})
	return len(p.edges) >= maxOverviewEdges || brings && len(p.nodes) >= maxOverviewNodes
}

func (p *overviewPart) add(h *hub) {
	writers, failers := p.ends(h.writers, "source"), p.ends(h.failers, "sink")
	readers := p.ends(h.readers, "sink")
	// These also keep the topic in its column, and other edges from crossing its box.
	if len(failers) == 0 && len(writers) == 0 {
		writers = []int{p.place(node{kind: neighbourNode, unseen: true, lines: []line{remark("no writer seen")}})}
	}
	if len(failers) == 0 && len(readers) == 0 {
		readers = []int{p.place(node{kind: neighbourNode, unseen: true, lines: []line{remark("no reader seen")}})}
	}
	topic := p.place(h.box(maxOverviewTopics))
	for _, writer := range writers {
		p.edges = append(p.edges, edge{from: writer, to: topic})
	}
	for _, failer := range failers {
		p.edges = append(p.edges, edge{from: failer, to: topic, kind: failureEdge})
	}
	for _, reader := range readers {
		p.edges = append(p.edges, edge{from: topic, to: reader})
	}
}

func (p *overviewPart) place(n node) int {
	p.nodes = append(p.nodes, n)
	return len(p.nodes) - 1
}

// ends returns the nodes on one side of a topic. Past the limit, one node counts the rest.
func (p *overviewPart) ends(connectors []*report.Connector, noun string) []int {
	var rest []*report.Connector
	if len(connectors) > maxEndsOfTopic {
		connectors, rest = connectors[:maxEndsOfTopic-1], connectors[maxEndsOfTopic-1:]
	}
	ids := convert(connectors, func(c *report.Connector) int {
		if _, drawn := p.ids[c]; !drawn {
			p.ids[c] = p.place(p.of.box(c))
		}
		return p.ids[c]
	})
	if rest == nil {
		return ids
	}
	box := node{kind: connectorNode, title: count(len(rest), "more "+noun), lines: []line{remark("the text format lists them")}}
	if failing := slices.DeleteFunc(slices.Clone(rest), func(c *report.Connector) bool { return p.of.box(c).faults == nil }); len(failing) > 0 {
		box.faults = []string{fmt.Sprintf("%d failing", len(failing))}
	}
	return append(ids, p.place(box))
}

// The longest rows of text such that three boxes fit side by side, or four with dead letter topics.
const (
	threeAcrossColumns = 28
	fourAcrossColumns  = 22
)

func (p *overviewPart) mermaid() string {
	limit := threeAcrossColumns
	if slices.ContainsFunc(p.edges, func(e edge) bool { return e.kind == failureEdge }) {
		limit = fourAcrossColumns
	}
	var source strings.Builder
	source.WriteString(mermaidHeader + "LR\n")
	for id, n := range p.nodes {
		source.WriteString("  " + mermaidID(id) + n.mermaid(limit) + "\n")
	}
	for _, e := range p.edges {
		source.WriteString("  " + e.mermaid() + "\n")
	}
	p.writeMermaidStyles(&source)
	return source.String()
}
