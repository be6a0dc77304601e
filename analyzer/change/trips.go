package change

import (
	"cmp"
	"slices"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// trip is one probe's way through both versions. A side is nil if it has no such probe.
type trip struct {
	probeKind
	old, now *flow.Journey
}

// probeKind is what two probes must share to be the same one.
type probeKind struct {
	event endpoint.Event
	// input is a source's table or a sink's topic, or "" if it has no name.
	input string
}

func (t *trip) title() string {
	if t.input == "" {
		return "a " + string(t.event)
	}
	return "a " + string(t.event) + " from " + connect.Quote(t.input)
}

// arrives tells whether the probe gets to the end of both pipelines.
func (t *trip) arrives() bool {
	return t.old != nil && t.now != nil && t.old.Outcome == report.Delivered && t.now.Outcome == report.Delivered
}

// followBoth sends the same probes through the base and the head.
func (d *Delta) followBoth() {
	columns := flow.ColumnsOf(d.old.Connector, d.now.Connector)
	oldKinds, olds := byKind(columns.Retrace(d.bridge(d.old)))
	newKinds, news := byKind(columns.Retrace(d.bridge(d.now)))
	for _, kind := range append(newKinds, slices.DeleteFunc(oldKinds, func(kind probeKind) bool { return news[kind] != nil })...) {
		t := &trip{kind, olds[kind], news[kind]}
		if anyTable := (probeKind{event: kind.event}); d.now.Direction == report.Source {
			t.old, t.now = cmp.Or(t.old, olds[anyTable]), cmp.Or(t.now, news[anyTable])
		}
		d.trips = append(d.trips, t)
	}
}

// byKind keeps the first journey of each kind.
func byKind(journeys []*flow.Journey) (kinds []probeKind, first map[probeKind]*flow.Journey) {
	first, input := map[probeKind]*flow.Journey{}, ""
	for _, j := range journeys {
		switch topic := j.Probe.Record.Topic; {
		case j.Route.Direction == report.Sink && topic.Kind == record.ExactTopic:
			input = topic.Name
		case j.Route.Direction == report.Sink:
			input = ""
		case j.Probe.Event != endpoint.Tombstone:
			// A tombstone follows its delete.
			input = endpoint.SourceOf(j.Route.Connector).InputOf(j.Probe)
		}
		if kind := (probeKind{j.Probe.Event, input}); first[kind] == nil {
			first[kind], kinds = j, append(kinds, kind)
		}
	}
	return kinds, first
}

// bridge leaves out the in-house transforms that the change does not touch, so that one of them
// does not hide a mask that was removed behind it.
func (d *Delta) bridge(route *flow.Route) *flow.Route {
	connector, bridged := *route.Connector, *route
	connector.Transforms = slices.DeleteFunc(slices.Clone(connector.Transforms), func(stage *connect.Component) bool {
		skip := stage.Plugin == nil && stage.Class.Filled() && len(stage.Leaves) == 0 && d.pairOf(stage).edit == ""
		if skip && route == d.now {
			d.bridged = append(d.bridged, stage.ShortClass())
		}
		return skip
	})
	bridged.Connector, bridged.Journeys = &connector, make([]*flow.Journey, len(route.Journeys))
	for i, journey := range route.Journeys {
		bridged.Journeys[i] = &flow.Journey{Route: &bridged, Probe: journey.Probe, Upstream: journey.Upstream, Trace: journey.Trace}
	}
	return &bridged
}

// rows yields the trips of ordinary records that get to the end of both pipelines.
func (d *Delta) rows(yield func(*trip) bool) {
	for _, t := range d.trips {
		if t.event == endpoint.Row && t.arrives() && !yield(t) {
			return
		}
	}
}

// entering returns the record that a journey's first transform gets.
func entering(j *flow.Journey) *record.Record {
	if j.Route.Direction == report.Sink && len(j.Steps) > 0 {
		return &j.Steps[0].Record
	}
	return &j.Probe.Record
}

// blame returns the edited transform that bears on one aspect of a record, or nil if none does.
func (d *Delta) blame(t *trip, aspect func(*record.Record) string) *stagePair {
	touches := func(j *flow.Journey, stage *connect.Component) bool {
		step := j.StepOf(stage)
		return step >= 0 && aspect(j.Before(step)) != aspect(&j.Steps[step].Record)
	}
	var first *stagePair
	for _, pair := range d.stages {
		if pair.edit == "" || pair.stage().Kind != catalog.Transform {
			continue
		}
		if touches(t.old, pair.old) || touches(t.now, pair.now) {
			return pair
		} else if first == nil {
			first = pair
		}
	}
	if aspect(entering(t.old)) != aspect(entering(t.now)) {
		return nil
	}
	// It changed what another transform, or its predicate, gets.
	return first
}

func (p *stagePair) stage() *connect.Component { return cmp.Or(p.now, p.old) }
