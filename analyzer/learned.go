package analyzer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// edge collects what the probes of ordinary records say of one edge of a diagram.
func edge(journeys []*flow.Journey, label func(*flow.Journey) string) string {
	var labels []string
	for _, journey := range journeys {
		if journey.Probe.Event != endpoint.Row {
			continue
		}
		if text := label(journey); text != "" && !slices.Contains(labels, text) {
			labels = append(labels, text)
		}
	}
	if len(labels) > 2 {
		return "mixed"
	}
	return strings.Join(labels, " or ")
}

// leaving says what travels on from a stage.
func leaving(route *flow.Route, stage *connect.Component) string {
	return edge(route.Journeys, func(journey *flow.Journey) string {
		step := journey.StepOf(stage)
		switch {
		case route.Direction == report.Source && stage == route.Component:
			return flow.Shape(journey.Probe.Record.Value.Value)
		case route.Direction == report.Source && stage == route.ValueConverter && journey.Outcome == report.Delivered:
			return wireLabel(journey.Written.Value)
		case step < 0 && journey.Outcome == report.UnknownOutcome:
			return "unknown"
		case step < 0:
			return ""
		}
		return flow.Shape(journey.Steps[step].Record.Value.Value)
	})
}

// routedTo returns the names that a transform gives to the topics of ordinary records.
func routedTo(route *flow.Route, transform *connect.Component) []string {
	var names []string
	var seen map[record.Topic]bool
	for _, journey := range route.Journeys {
		step := journey.StepOf(transform)
		if step < 0 || journey.Probe.Event != endpoint.Row {
			continue
		}
		topic := journey.Steps[step].Record.Topic
		if topic.Kind == record.UnknownTopic || topic == journey.Before(step).Topic || seen[topic] {
			continue
		}
		if seen == nil {
			seen = map[record.Topic]bool{}
		}
		seen[topic], names = true, append(names, flow.TopicName(topic))
	}
	return names
}

func wireLabel(payload record.Payload) string {
	if payload.Format == record.UnknownFormat {
		return "unknown format"
	}
	return cmp.Or(string(payload.Format), "null")
}

// arriving says what a sink finds on a topic. For an exact one, the journeys are that topic's.
func arriving(journeys []*flow.Journey, topic report.Stage) string {
	return edge(journeys, func(journey *flow.Journey) string {
		switch {
		case topic.Unknown && journey.Probe.Record.Topic.Kind != record.UnknownTopic:
			return ""
		case journey.Upstream == nil:
			return wireLabel(record.Payload{Format: record.UnknownFormat})
		}
		return wireLabel(journey.Upstream.Written.Value)
	})
}

const failsAtStart = "fails at start"

// failing names the records that a stage throws on, or "".
func failing(route *flow.Route, stage *connect.Component) string {
	for _, stop := range route.StartFaults {
		if stop.Stage == stage {
			return failsAtStart
		}
	}
	label := ""
	for _, journey := range route.Journeys {
		if journey.Stop.Stage != stage || journey.Stop.Fault == nil || journey.Stop.Fault.Cause == record.IllegalTopic {
			continue
		}
		verb := "fails"
		if len(journey.Record.Assumptions) > 0 {
			verb = "probably fails"
		}
		if journey.Probe.Event == endpoint.Row {
			return verb + " here"
		}
		label = cmp.Or(label, verb+" on a "+string(journey.Probe.Event))
	}
	return label
}

// writtenTopics returns a source's topics after routing, those of its rows first.
func writtenTopics(route *flow.Route) []report.Stage {
	var rows, others []report.Stage
	seen := map[record.Topic]bool{}
	for _, journey := range route.Journeys {
		topic := journey.Record.Topic
		switch {
		case journey.Outcome == report.Filtered:
			continue
		case len(journey.Steps) < len(route.Transforms) && (journey.Stop.Fault == nil || journey.Probe.Event == endpoint.Row):
			// The rest of the chain might have renamed it.
			topic = record.Topic{Kind: record.UnknownTopic}
		case len(journey.Steps) < len(route.Transforms):
			continue
		}
		if seen[topic] {
			continue
		}
		seen[topic] = true
		stage := report.Stage{
			Kind: report.TopicStage, Name: flow.TopicName(topic), Location: locate(cmp.Or(journey.Probe.Setting, route.Anchor()).Span()),
			Pattern: topic.Kind == record.PatternTopic, Unknown: topic.Kind == record.UnknownTopic,
		}
		if fault := journey.Stop.Fault; fault != nil && fault.Cause == record.IllegalTopic {
			stage.Fails = "is not a legal name"
		}
		if journey.Probe.Event == endpoint.Row {
			rows = append(rows, stage)
		} else {
			others = append(others, stage)
		}
	}
	return append(rows, others...)
}

func neighboursOf(route *flow.Route) []report.Neighbour {
	var neighbours []report.Neighbour
	for _, link := range route.Neighbours {
		neighbours = append(neighbours, link.Neighbour(locate))
	}
	return neighbours
}

// untraced says what kept the probes from the end of a pipeline, or "" if nothing did, and whether
// that is a plugin that the settings could declare.
func untraced(route *flow.Route) (cause string, declarable bool) {
	stage := route.Component
	if stop := route.Untraced(); stop != nil {
		stage = stop.Stage
	} else if stage.Plugin != nil && !route.Managed {
		return "", false
	}
	switch {
	case route.Managed:
		return "a hosted service's plugin", false
	case stage.Plugin == nil && stage.Class.Filled():
		return "the unknown " + string(stage.Kind) + " " + connect.Safe(stage.ShortClass()), true
	case failing(route, stage) == failsAtStart:
		return "a " + string(stage.Kind) + " that " + failsAtStart, false
	case route.Config.Partial:
		return "a config that is only partly visible", false
	case stage.Class.Filled():
		return "what " + connect.Safe(stage.ShortClass()) + " does with these settings", false
	}
	return "a " + string(stage.Kind) + " whose class the files do not show", false
}
