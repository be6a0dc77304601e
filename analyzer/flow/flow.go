// Package flow sends probes from each source, across its topics, to the sinks that read them.
package flow

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/dryrun"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/parallel"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// Route is what the probes showed of one connector.
type Route struct {
	*connect.Connector
	// Journeys is empty for a hosted connector, and for one whose direction is unknown.
	Journeys    []*Journey
	StartFaults []dryrun.Stop
	// SeesAllTopics tells that the journeys cover every topic that enters the connector, by its exact name.
	SeesAllTopics bool
	// Deletes is the setting with which a sink asks for deletes, or nil.
	Deletes *connect.Setting
	// Neighbours are the writers of a sink's topics, or the readers of a source's.
	Neighbours []Link
	// Missed are the topics that a sink lists and nothing writes, though a source writes one like it.
	Missed []Miss
	// Sample is nil unless there is one beside the connector.
	Sample *SampleRun
}

// Link is a connector at the other end of a topic.
type Link struct {
	*Route
	Topic string
}

// Neighbour describes the link for a report.
func (l Link) Neighbour(locate func(document.Span) report.Location) report.Neighbour {
	return report.Neighbour{
		Name: l.Name, Plugin: connect.Safe(l.Component.ShortClass()), Topic: connect.Safe(l.Topic), Location: locate(l.Anchor().Span()),
		Overlay: l.Overlay.Folder(),
	}
}

// Journey is one probe's way through one connector.
type Journey struct {
	Route *Route
	// Probe is what entered the connector. On a sink its record has only the topic.
	Probe endpoint.Probe
	// Upstream is the same probe's way through the source, when a sink has a visible writer.
	Upstream *Journey
	dryrun.Trace
}

// Origin returns the journey on which the probe set out.
func (j *Journey) Origin() *Journey {
	if j.Upstream != nil {
		return j.Upstream
	}
	return j
}

// Before returns the record as it entered a step. For len(Steps) that is the stage at which it stopped.
func (j *Journey) Before(step int) *record.Record {
	if step == 0 {
		return &j.Probe.Record
	}
	return &j.Steps[step-1].Record
}

// StepOf returns the position of a stage's step, or -1 if the probe did not get through it.
func (j *Journey) StepOf(stage *connect.Component) int {
	for i := range j.Steps {
		if j.Steps[i].Stage == stage {
			return i
		}
	}
	return -1
}

// Follow returns a route for each of the project's connectors, in the same order.
func Follow(project *connect.Project) []*Route {
	routes := parallel.Map(project.Connectors, followSource)
	topics := indexTopics(routes)
	topics.declared = followApplications(project)
	parallel.Map(routes, func(route *Route) *Route {
		if route.Direction == report.Sink && !route.Managed {
			route.followSink(topics)
		}
		return route
	})
	for _, route := range routes {
		if route.Direction == report.Sink {
			for _, writer := range route.Neighbours {
				writer.Neighbours = append(writer.Neighbours, Link{route, writer.Topic})
			}
		}
	}
	return routes
}

func (r *Route) start() *dryrun.Pipeline {
	pipeline := dryrun.New(r.Connector, dryrun.Options{Probe: true, KeepSteps: true})
	r.StartFaults = pipeline.StartFaults
	return pipeline
}

func followSource(connector *connect.Connector) *Route {
	route := &Route{Connector: connector, SeesAllTopics: true}
	if connector.Direction != report.Source || connector.Managed {
		return route
	}
	probes := []endpoint.Probe{{Event: endpoint.Row, Record: anyRecord}}
	if emits := endpoint.Of(connector).Emits; emits != nil {
		probes = emits(connector)
	}
	pipeline := route.start()
	for _, probe := range probes {
		route.Journeys = append(route.Journeys, &Journey{Route: route, Probe: probe, Trace: pipeline.Emit(probe.Record)})
		route.SeesAllTopics = route.SeesAllTopics && probe.Record.Topic.Kind == record.ExactTopic
	}
	return route
}

var (
	anyNumber = record.Number{Presence: record.Possible, Unknown: true}
	// anyRecord is what a source that we do not know emits.
	anyRecord = record.Record{
		Topic: record.Topic{Kind: record.UnknownTopic}, Partition: anyNumber, Timestamp: anyNumber,
		Key: record.Anything, MoreHeaders: true,
		Value: record.Data{Schema: record.AnySchema, Value: &record.Unknown{MaybeSchemaless: true, NotNull: true}},
	}
)
