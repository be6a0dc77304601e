package reporter

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// overview is one environment, as its topics and the connectors at their ends.
type overview struct {
	name       string
	connectors []*report.Connector
	// hubs are in reading order.
	hubs []*hub
}

// hub is the topics that have the same ends.
type hub struct {
	topics           []string
	writers, readers []*report.Connector
	// failers send their failed records here.
	failers []*report.Connector
	// format is what the writers put on the wire, if that is known.
	format string
	faults []string
	unseen bool
}

// overviews returns the environments in file order.
func overviews(r *report.Report) []*overview {
	var all []*overview
	byName := map[string]*overview{}
	known := directory{}
	for i := range r.Connectors {
		c := &r.Connectors[i]
		if byName[c.Environment] == nil {
			byName[c.Environment] = &overview{name: c.Environment}
			all = append(all, byName[c.Environment])
		}
		byName[c.Environment].connectors = append(byName[c.Environment].connectors, c)
		known[[2]string{cmp.Or(c.Overlay, c.File), c.Name}] = c
	}
	for _, o := range all {
		o.hubs = mergeHubs(o.topics(known))
	}
	return all
}

func (o *overview) title() string {
	if rest, atRoot := strings.CutPrefix(o.name+" ", ". "); atRoot {
		return strings.TrimSpace("top folder " + rest)
	}
	return o.name
}

func (o *overview) tally() string {
	counts := map[report.Direction]int{}
	for _, c := range o.connectors {
		counts[c.Direction]++
	}
	parts := []string{count(counts[report.Source], "source"), count(counts[report.Sink], "sink")}
	if n := counts[report.UnknownDirection]; n > 0 {
		parts = append(parts, fmt.Sprintf("%d of unknown direction", n))
	}
	return series(parts)
}

// box shows a connector with its first failing stage.
func (o *overview) box(c *report.Connector) node {
	box := node{kind: connectorNode, title: c.Name}
	for _, stage := range c.Stages {
		subject := stage.Name
		if stage.Kind == report.ConnectorStage {
			// The columns are narrow, and the shape already says that it is a connector.
			box.caption, subject = strings.TrimSuffix(stage.Plugin, "Connector"), ""
		}
		if box.faults == nil && stage.Kind != report.TopicStage {
			box.faults = faultOf(subject, stage)
		}
	}
	if c.Environment != o.name {
		box.kind, box.lines = neighbourNode, []line{remark("in " + cmp.Or(c.Overlay, c.File))}
	} else if c.Direction == report.UnknownDirection {
		box.lines = []line{remark("direction unknown")}
	}
	return box
}

// box lists at most limit topics.
func (h *hub) box(limit int) node {
	box := node{kind: topicNode, title: h.topics[0], unseen: h.unseen, faults: h.faults[:min(len(h.faults), 1)]}
	if len(h.topics) > 1 {
		box.title, box.lines = count(len(h.topics), "topic"), limited(h.topics, limit)
	}
	if box.caption = h.format; len(h.failers) > 0 {
		box.caption = "dead letter topic"
	}
	return box
}
