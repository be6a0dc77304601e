package analyzer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/report"
)

// A stage shows only so much, to keep a diagram readable.
const (
	detailsPerStage = 3
	detailWidth     = 60
)

// outline says all of a connector but what only its diagram shows.
func outline(c *flow.Route) report.Connector {
	extent := c.Node.Span
	if anchor := c.Anchor().KeySpan; anchor.File == extent.File {
		extent.Start = min(extent.Start, anchor.Start)
	}
	if c.Document.Syntax == document.Properties {
		extent.Start = c.Node.Entries[0].KeySpan.Start
	}
	described := report.Connector{
		Name: c.Name, Location: locate(extent), EndLine: extentOf(extent).EndLine,
		Overlay: c.Overlay.Folder(), Layers: layersOf(c.Connector),
		Class: connect.Safe(c.Component.Class.Text), Direction: c.Direction, DirectionGuessed: c.DirectionGuessed, Failure: failurePath(c),
		Environment: c.Environment.String(),
	}
	described.Untraced, described.Declarable = untraced(c)
	return described
}

// describe lays a connector's stages out in the order in which the worker runs them.
func describe(c *flow.Route) report.Connector {
	described := outline(c)
	described.Neighbours = neighboursOf(c)
	own := []report.Stage{stageOf(c, c.Component, report.ConnectorStage)}
	if c.Direction == report.Sink {
		described.Stages = slices.Concat(sinkTopics(c), converterStages(c, c.KeyConverter, c.ValueConverter, c.HeaderConverter), transformStages(c), own)
	} else {
		described.Stages = slices.Concat(own, transformStages(c), converterStages(c, c.HeaderConverter, c.KeyConverter, c.ValueConverter), sourceTopics(c))
	}
	return described
}

func locateValue(c *flow.Route, value connect.Value) report.Location {
	return locate(cmp.Or(value.Setting, c.Anchor()).Span())
}

func stageOf(c *flow.Route, component *connect.Component, kind report.StageKind) report.Stage {
	stage := report.Stage{
		Kind: kind, Name: connect.Safe(component.Name), Plugin: connect.Safe(component.ShortClass()), Location: locateValue(c, component.Class),
		Inherited: component.Inherited, Unknown: component.Class.Unknown && !component.Inherited,
	}
	stage.Fails = failing(c, component)
	if component == c.ValueConverter || kind == report.TransformStage || kind == report.ConnectorStage && c.Direction == report.Source {
		stage.Carries = leaving(c, component)
	}
	if kind != report.ConnectorStage {
		stage.Details = detailsOf(component)
	}
	return stage
}

// detailsOf shows only the keys that the catalog describes, since an unknown key may hold a secret.
func detailsOf(component *connect.Component) []string {
	var details []string
	for _, setting := range component.Config.WithPrefix(component.Prefix) {
		name := setting.Key[len(component.Prefix):]
		known := component.Plugin.Key(name)
		if known == nil || known.Secret || connect.MayHoldSecret(setting.Key) || strings.Contains(name, "registry") || strings.Contains(name, "auth") {
			continue
		}
		if details = append(details, connect.Shorten(name+": "+connect.Trim(setting.Shown()), detailWidth)); len(details) == detailsPerStage {
			break
		}
	}
	return details
}

func transformStages(c *flow.Route) []report.Stage {
	stages := make([]report.Stage, len(c.Transforms))
	for i, transform := range c.Transforms {
		stages[i] = stageOf(c, transform, report.TransformStage)
		stages[i].RoutedTo = routedTo(c, transform)
		stages[i].Drops = transform.Is("org.apache.kafka.connect.transforms.Filter")
		if gate := transform.Gate; gate != nil {
			stages[i].Gate = &report.Gate{Name: connect.Safe(gate.Alias.Text), Negate: gate.Negate.True(), Location: locateValue(c, gate.Alias)}
			if gate.Predicate != nil {
				stages[i].Gate.Plugin, stages[i].Gate.Details = connect.Safe(gate.Predicate.ShortClass()), detailsOf(gate.Predicate)
			}
		}
	}
	return stages
}

// converterStages leaves the header converter out unless the connector chooses one.
func converterStages(c *flow.Route, converters ...*connect.Component) []report.Stage {
	var stages []report.Stage
	for _, converter := range converters {
		if converter != c.HeaderConverter || converter.Class.Setting != nil {
			stages = append(stages, stageOf(c, converter, report.ConverterStage))
		}
	}
	return stages
}

func topicStage(c *flow.Route, name string, from connect.Value) report.Stage {
	unknown := from.Unknown && len(document.Placeholders(name)) > 0
	return report.Stage{Kind: report.TopicStage, Name: connect.Safe(name), Location: locateValue(c, from), Unknown: unknown}
}

func unknownTopics(c *flow.Route) []report.Stage {
	return []report.Stage{{Kind: report.TopicStage, Location: locateValue(c, connect.Value{}), Unknown: true}}
}

func sinkTopics(c *flow.Route) []report.Stage {
	var stages []report.Stage
	topics := c.Config.Get(connect.TopicsKey)
	for _, name := range topics.Items() {
		if name != "" {
			stages = append(stages, topicStage(c, name, topics))
		}
	}
	if regex := c.Config.Get(connect.TopicsRegexKey); regex.Text != "" {
		stage := topicStage(c, regex.Text, regex)
		stage.Pattern = true
		stages = append(stages, stage)
	}
	if stages == nil {
		stages = unknownTopics(c)
	}
	byTopic := map[string][]*flow.Journey{}
	for _, journey := range c.Journeys {
		name := journey.Probe.Record.Topic.Name
		byTopic[name] = append(byTopic[name], journey)
	}
	for i, stage := range stages {
		journeys := c.Journeys
		if !stage.Pattern && !stage.Unknown {
			journeys = byTopic[stage.Name]
		}
		stages[i].Carries = arriving(journeys, stage)
	}
	return stages
}

// sourceTopics falls back on the keys by which most sources that we do not know name their topic.
func sourceTopics(c *flow.Route) []report.Stage {
	if stages := writtenTopics(c); len(stages) > 1 || len(stages) == 1 && !stages[0].Unknown {
		return stages
	}
	for _, key := range []string{"topic", "kafka.topic"} {
		if value := c.Config.Get(key); value.Text != "" && len(c.Transforms) == 0 {
			return []report.Stage{topicStage(c, value.Text, value)}
		}
	}
	return unknownTopics(c)
}

func failurePath(c *flow.Route) report.FailurePath {
	path := report.FailurePath{Logged: c.Config.Get("errors.log.enable").True()}
	switch tolerance := c.Config.Get(connect.ToleranceKey); {
	case tolerance.Unknown:
		path.Tolerance = report.UnknownTolerance
	case tolerance.Is("all"):
		path.Tolerance = report.RecordSkipped
	}
	if c.Direction != report.Source {
		path.DeadLetterTopic = connect.Safe(c.Config.Get(connect.DeadLetterKey).Text)
	}
	return path
}
