package change

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/report"
)

var formatChanged = Rule{
	Rule: warning(report.Rule{
		ID:      "format-changed",
		Summary: "Records are written, or read, in another format or shape.",
		Explanation: "A topic keeps its old records, so after a new converter, a flip of `schemas.enable`, or an unwrap that comes or goes, it holds two " +
			"formats at once and every reader must cope with both. A sink that changes its converter must still get through the old ones.",
		Before: poll(crmTopics, "value.converter=org.apache.kafka.connect.json.JsonConverter"),
		After:  poll(crmTopics, "value.converter=org.apache.kafka.connect.json.JsonConverter", "value.converter.schemas.enable=false"),
	}),
	check: checkFormatChanged,
}

func checkFormatChanged(p *pass) {
	if p.neverWorked() || p.startsAfresh() {
		return
	}
	for _, converter := range []*connect.Component{p.now.ValueConverter, p.now.KeyConverter} {
		if p.checkConverter(p.pairOf(converter)) {
			break
		}
	}
	for t := range p.rows {
		old, now := shapeWords(&t.old.Record), shapeWords(&t.now.Record)
		if stage := p.blame(t, shapeWords); old != "" && now != "" && old != now && stage != nil {
			p.warnOfFormat(p.lineOf(stage), "shape", "each record in "+whereTo(t.now)+" is now "+now+" instead of "+old, p.readersOf(t)).by(stage)
			break
		}
	}
	for _, shift := range p.shifts(endpoint.Encoding) {
		p.warnOfFormat(shift.now.Setting, shift.Noun, shift.words(), p.readers())
	}
}

// neverWorked tells whether the base wrote nothing that the head's records could clash with.
func (p *pass) neverWorked() bool {
	return len(p.old.StartFaults) > 0 || len(p.old.Journeys) > 0 && !slices.ContainsFunc(p.old.Journeys, func(j *flow.Journey) bool {
		return j.Probe.Event == endpoint.Row && !fails(j)
	})
}

// startsAfresh tells whether the two versions certainly share no topic, which is how to migrate.
func (p *pass) startsAfresh() bool {
	return len(p.trips) > 0 && !slices.ContainsFunc(p.trips, func(t *trip) bool {
		switch {
		case t.event != endpoint.Row:
			return false
		case t.old == nil || t.now == nil:
			return t.input == ""
		}
		return p.now.Direction == report.Sink || placeOf(t.old) == "" || placeOf(t.now) == "" || placeOf(t.old) == placeOf(t.now) || !t.sameInput() || !t.arrives()
	})
}

func (p *pass) warnOfFormat(setting *connect.Setting, subject, what string, readers []flow.Link) *danger {
	if p.now.Direction == report.Sink {
		return p.warn(setting, subject, what, "%s%s, so old and new data there differ; write to a new destination, or convert what is there", what, p.assuming())
	}
	return p.warn(setting, subject, what, "%s%s, so the topic holds both kinds at once%s; write to a new topic, and move the readers when they have drained the old one",
		what, p.assuming(), mustCope(readers)).reaching(readers)
}

func (p *pass) checkConverter(pair *stagePair) bool {
	old, now := flow.FormatOf(pair.old), flow.FormatOf(pair.now)
	part := pair.now.Name[:len(pair.now.Name)-len(".converter")]
	if old == "" || now == "" || old == now || pair.old.Plugin != pair.now.Plugin && pair.old.ShortClass() == pair.now.ShortClass() ||
		p.repaired[pair.old.Class.Setting] || part == "key" && p.hasNoKeys() {
		return false
	}
	setting := p.lineOf(pair)
	if p.now.Direction != report.Sink {
		p.warnOfFormat(setting, part, part+"s are now written as "+now+" instead of "+old, p.readers()).by(pair)
		return true
	}
	// A sink that follows its writer is a part of the writer's change.
	if slices.ContainsFunc(p.head.Routes, func(writer *flow.Route) bool { return p.rewrites(writer.Connector, pair.now.Name) && p.mayFeed(writer) }) {
		return false
	}
	what := part + "s are now read as " + now + " instead of " + old
	p.warn(setting, part, what, "%s, so records in the old format fail or are misread; let the sink drain its topics, and switch it together with their writers", what).by(pair)
	return true
}

// mayFeed tells whether a connector writes the sink's topics, or may because we cannot follow its own.
func (p *pass) mayFeed(writer *flow.Route) bool {
	return slices.ContainsFunc(p.now.Neighbours, func(link flow.Link) bool { return link.Route == writer }) ||
		len(p.now.Neighbours) == 0 && writer.Direction == report.Source && writer.Environment == p.now.Environment && writes(writer, "", true)
}

func (p *pass) rewrites(writer *connect.Connector, converter string) bool {
	d := p.deltas[writer]
	return d != nil && slices.ContainsFunc(d.stages, func(pair *stagePair) bool { return pair.edit != "" && pair.stage().Name == converter })
}

// hasNoKeys tells whether either version's keys are all null, which every converter writes alike.
func (p *pass) hasNoKeys() bool {
	keyless := func(route *flow.Route) bool {
		return len(route.Journeys) > 0 && !slices.ContainsFunc(route.Journeys, func(j *flow.Journey) bool {
			return j.Outcome != report.Delivered || j.Record.Key.Value != nil
		})
	}
	return keyless(p.old) || keyless(p.now)
}
