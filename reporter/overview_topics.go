package reporter

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/connectlint/connectlint/analyzer/report"
)

// directory finds a connector by its file and name.
type directory map[[2]string]*report.Connector

// find makes up the connector of a neighbour that the report leaves out.
func (d directory) find(n report.Neighbour) *report.Connector {
	key := [2]string{cmp.Or(n.Overlay, n.Location.File), n.Name}
	if d[key] == nil {
		d[key] = &report.Connector{Name: n.Name, Location: n.Location, Stages: []report.Stage{{Kind: report.ConnectorStage, Plugin: n.Plugin}}}
	}
	return d[key]
}

// topicTable gives each topic a hub of its own.
type topicTable struct {
	hubs   []*hub
	byName map[string]*hub
}

// hub never joins an unknown topic to another.
func (t *topicTable) hub(name string, unknown bool) *hub {
	if known := t.byName[name]; known != nil && !unknown {
		return known
	}
	added := &hub{topics: []string{name}, unseen: unknown}
	t.hubs, t.byName[name] = append(t.hubs, added), added
	return added
}

// topics lists the sources' topics first, and dead letter topics last.
func (o *overview) topics(known directory) []*hub {
	table := &topicTable{byName: map[string]*hub{}}
	for _, sinks := range []bool{false, true} {
		for _, c := range o.connectors {
			if sinks == (c.Direction == report.Sink) {
				table.addOwnTopics(c)
				table.addSharedTopics(c, known)
			}
		}
	}
	for _, c := range o.connectors {
		if name := c.Failure.DeadLetterTopic; name != "" {
			h := table.hub(name, false)
			h.failers = append(h.failers, c)
		}
	}
	return table.hubs
}

func (t *topicTable) addOwnTopics(c *report.Connector) {
	for _, stage := range c.Stages {
		// The topics that a subscription is known to take stand for it.
		if stage.Kind != report.TopicStage || stage.Pattern && c.Direction == report.Sink && len(c.Neighbours) > 0 {
			continue
		}
		h := t.hub(topicText(stage, c.Direction), stage.Unknown)
		h.attach(c, c.Direction == report.Sink)
		h.format = cmp.Or(stage.Carries, h.format)
		if stage.Fails != "" {
			h.faults = faultOf(stage.Name, stage)
		}
	}
}

// addSharedTopics adds what only the neighbours tell: the topics behind a pattern, and ends in other folders.
func (t *topicTable) addSharedTopics(c *report.Connector, known directory) {
	for _, neighbour := range c.Neighbours {
		h := t.hub(neighbour.Topic, false)
		h.attach(c, c.Direction == report.Sink)
		if other := known.find(neighbour); other.Environment != c.Environment {
			h.attach(other, c.Direction != report.Sink)
		}
	}
}

func (h *hub) attach(c *report.Connector, reads bool) {
	ends := &h.writers
	if reads {
		ends = &h.readers
	}
	if !slices.Contains(*ends, c) {
		*ends = append(*ends, c)
	}
}

// mergeHubs joins the topics that have the same ends, and puts each dead letter topic after the
// first topic of a sink that fills it.
func mergeHubs(single []*hub) []*hub {
	var merged []*hub
	byEnds := map[string]*hub{}
	for _, h := range single {
		ends := fmt.Sprint(h.unseen, h.format, addresses(h.writers), addresses(h.readers), addresses(h.failers))
		if same := byEnds[ends]; same != nil {
			same.topics, same.faults = append(same.topics, h.topics...), append(same.faults, h.faults...)
			continue
		}
		// Only its readers tell the format of a topic that an application writes.
		h.format = cmp.Or(wireFormat(h.writers), h.format)
		byEnds[ends], merged = h, append(merged, h)
	}
	positions, firstRead := map[*hub]int{}, map[*report.Connector]int{}
	for i, h := range slices.Backward(merged) {
		positions[h] = i
		for _, reader := range h.readers {
			firstRead[reader] = i
		}
	}
	for _, h := range merged {
		if len(h.failers) > 0 && len(h.writers) == 0 {
			positions[h] = firstRead[h.failers[0]]
		}
	}
	slices.SortStableFunc(merged, func(a, b *hub) int { return cmp.Compare(positions[a], positions[b]) })
	return merged
}

func addresses(connectors []*report.Connector) []string {
	return convert(connectors, func(c *report.Connector) string { return fmt.Sprintf("%p", c) })
}

func wireFormat(writers []*report.Connector) string {
	var converters []report.Stage
	for _, writer := range writers {
		for _, stage := range writer.Stages {
			if stage.Kind == report.ConverterStage {
				converters = append(converters, stage)
			}
		}
	}
	return cargoOf(converters)
}
