package reporter

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// These limits keep a diagram legible, and far inside Mermaid's 50,000 characters and 500 edges.
const (
	maxTransforms   = 16
	maxDetails      = 3
	maxListedTopics = 8
	maxNeighbours   = 4
)

// pipelineGraph lays out a connector in the order that a record passes through it.
func pipelineGraph(c *report.Connector) *graph {
	g := &graph{}
	var open []edge
	neighbours := neighboursOf(c)
	if len(neighbours) > 0 && c.Direction == report.Sink {
		writers := neighboursBox(neighbours, "source")
		open = g.join(nil, writers)
		open[0].label = linkLabel(writers, "writes")
	}
	for rest := editedStages(c); len(rest) > 0; {
		run := leadingRun(rest)
		rest = rest[len(run):]
		switch run[0].Kind {
		case report.ConnectorStage:
			open = carrying(g.join(open, connectorBox(c, run[0])), run...)
		case report.TransformStage:
			open = g.joinTransforms(open, run)
		case report.ConverterStage:
			open = carrying(g.join(open, converterBox(c, run)), run...)
		case report.TopicStage:
			open = carrying(g.join(open, topicsBox(run, c.Direction)), run...)
		}
	}
	if len(neighbours) > 0 && c.Direction != report.Sink {
		readers := neighboursBox(neighbours, "sink")
		open[0].label = linkLabel(readers, "read by")
		g.join(open, readers)
	}
	g.markEmptyEdges()
	g.omitRepeatedCargo()
	g.addFailurePath(c)
	g.shorten()
	return g
}

// leadingRun returns the first stage and the neighbours of its kind.
func leadingRun(stages []report.Stage) []report.Stage {
	if end := slices.IndexFunc(stages, func(s report.Stage) bool { return s.Kind != stages[0].Kind }); end > 0 {
		return stages[:end]
	}
	return stages
}

func stageBox(kind nodeKind, stage report.Stage) node {
	return node{
		kind: kind, title: stage.Name, named: true, caption: stage.Plugin,
		lines: limited(stage.Details, maxDetails), location: stage.Location, unseen: stage.Unknown,
		faults: faultOf("", stage), edit: stage.Edit,
	}
}

// faultOf says how a stage fails, if it does. The subject tells it from the others in its box.
func faultOf(subject string, stage report.Stage) []string {
	if stage.Fails == "" {
		return nil
	}
	return []string{strings.TrimSpace(subject + " " + stage.Fails)}
}

// firstFault names the first of some stages that fails.
func firstFault(stages []report.Stage) []string {
	for _, stage := range stages {
		if stage.Fails != "" {
			return faultOf(stage.Name, stage)
		}
	}
	return nil
}

func limited(texts []string, limit int) []line {
	return limitedLines(convert(texts, func(text string) line { return line{text: text} }), limit)
}

// limitedLines keeps at most limit lines, and one more that counts the rest.
func limitedLines(lines []line, limit int) []line {
	if len(lines) <= limit+1 {
		return lines
	}
	return append(lines[:limit:limit], remark("and "+strconv.Itoa(len(lines)-limit)+" more"))
}

func connectorBox(c *report.Connector, stage report.Stage) node {
	box := stageBox(connectorNode, stage)
	box.caption = cmp.Or(box.caption, "class unknown")
	if c.DirectionGuessed || c.Direction == report.UnknownDirection {
		box.lines = append(box.lines, remark(directionOf(c)))
	}
	return box
}

func (g *graph) joinTransforms(open []edge, transforms []report.Stage) []edge {
	var hidden []report.Stage
	if len(transforms) > maxTransforms {
		transforms, hidden = transforms[:maxTransforms-1], transforms[maxTransforms-1:]
	}
	for _, transform := range transforms {
		open = g.joinTransform(open, transform)
	}
	if len(hidden) == 0 {
		return open
	}
	aliases := convert(hidden, func(s report.Stage) string { return s.Name })
	return carrying(g.join(open, node{
		kind: transformNode, title: count(len(hidden), "more transform"), guarded: true,
		lines: []line{{text: strings.Join(aliases, ", ")}}, location: hidden[0].Location, faults: firstFault(hidden), edit: editOfBox(hidden),
	}), hidden[len(hidden)-1])
}

func (g *graph) joinTransform(open []edge, transform report.Stage) []edge {
	box := stageBox(transformNode, transform)
	box.guarded = true
	box.caption = cmp.Or(box.caption, "class unknown")
	if transform.Drops {
		box.lines = append(box.lines, remark("drops the record"))
	}
	if transform.Gate == nil {
		return carrying(g.join(open, box), transform)
	}
	gate := g.join(open, gateBox(transform.Gate))[0].from
	entry, bypass := edge{from: gate, label: "true"}, edge{from: gate, kind: bypassEdge, label: "false: bypass"}
	if transform.Gate.Negate {
		entry.label, bypass.label = "false (negate)", "true: bypass"
	}
	transformed := carrying(g.join([]edge{entry}, box), transform)
	if transform.Drops {
		return []edge{bypass}
	}
	return append(transformed, bypass)
}

func gateBox(gate *report.Gate) node {
	return node{
		kind: gateNode, title: gate.Name, named: true, caption: cmp.Or(gate.Plugin, "predicate not defined"),
		lines: limited(gate.Details, maxDetails), location: gate.Location, unseen: gate.Plugin == "", guarded: true,
	}
}

// converterBox holds all the converters, because each handles a part of the same record.
func converterBox(c *report.Connector, converters []report.Stage) node {
	box := node{kind: converterNode, title: "converters", guarded: true, unseen: true, edit: editOfBox(converters)}
	for _, converter := range converters {
		part := convertedPart(converter)
		box.faults = append(box.faults, faultOf(part+" converter", converter)...)
		if converter.Inherited && converter.Plugin == "" {
			continue
		}
		box.unseen = box.unseen && converter.Unknown
		text := part + ": " + cmp.Or(converter.Plugin, "unknown")
		if len(converter.Details) > 0 {
			text += " (" + strings.Join(capped(converter.Details, maxDetails+1), ", ") + ")"
		}
		box.lines = append(box.lines, line{text: text, edit: editWithin(box, converter)})
	}
	box.lines = append(box.lines, inheritance(c, converters)...)
	return box
}

func convertedPart(converter report.Stage) string {
	return strings.TrimSuffix(converter.Name, ".converter")
}

// inheritance says which converters are the worker's, and from which file if that is known.
func inheritance(c *report.Connector, converters []report.Stage) []line {
	var origins []report.Location
	parts := map[string][]string{}
	for _, converter := range converters {
		if !converter.Inherited {
			continue
		}
		origin := converter.Location
		if converter.Plugin == "" || origin.File == c.File && origin.Line >= c.Line && origin.Line <= c.EndLine {
			origin = report.Location{}
		}
		if parts[origin.File] == nil {
			origins = append(origins, origin)
		}
		parts[origin.File] = append(parts[origin.File], convertedPart(converter))
	}
	return convert(origins, func(origin report.Location) line {
		text := series(parts[origin.File]) + " inherited from " + cmp.Or(origin.File, "the worker")
		return line{text: text, remark: true, location: origin}
	})
}
