package change

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

var destinationChanged = Rule{
	Rule: warning(report.Rule{
		ID:      "destination-changed",
		Summary: "Records go to another topic, table, index or path.",
		Explanation: "Nothing moves the data that is already there. The new destination has only what comes from now on, and whatever reads the old one " +
			"gets nothing more, with no error.",
		Before: poll(crmTopics),
		After:  poll("topic.prefix=sales-"),
	}),
	check: checkDestinationChanged,
}

const moveAdvice = "move its readers in the same change, and copy what they still need"

func checkDestinationChanged(p *pass) {
	shifts, left := p.shifts(endpoint.Place), p.stranded[p.old.Connector]
	var moves []string
	var first *trip
	for t := range p.rows {
		old, now := placeOf(t.old), placeOf(t.now)
		if old != "" && now != "" && old != now && t.sameInput() {
			moves, first = append(moves, now+" instead of "+old), cmp.Or(first, t)
		}
	}
	if first != nil {
		stage := p.blame(first, func(r *record.Record) string { return r.Topic.Name })
		setting := p.lineFor(stage, "")
		if own := p.lineFor(nil, "topic"); stage == nil && own != nil {
			setting = own
		}
		if len(shifts) > 0 && (stage == nil || first.old.Record.Topic == first.now.Record.Topic) {
			setting, stage = shifts[0].now.Setting, nil
		}
		if stage != nil || !slices.ContainsFunc(p.shifts(endpoint.Position), func(s shift) bool { return s.Renames }) || len(p.dangers) > 0 && p.dangers[len(p.dangers)-1].Subject == connect.NameKey {
			what := "records now go to " + moves[0]
			if others := len(distinct(moves)) - 1; others > 0 {
				what += fmt.Sprintf(", and likewise for %d more", others)
			}
			p.warn(setting, "destination", what, "%s%s, while earlier ones stay behind%s; %s", what, p.assuming(), leftBehind(left), moveAdvice).by(stage).reaching(left)
		}
		return
	}
	for _, shift := range shifts {
		// The probes show when a new format or map gives the same names.
		if !shift.Shown || !p.knowsAllPlaces() {
			p.warn(shift.now.Setting, "destination", shift.words(), "%s, so new records go elsewhere while earlier ones stay behind; %s", shift.words(), moveAdvice)
			return
		}
	}
}

// placeOf names where a journey ends, or is "" if that is unknown.
func placeOf(j *flow.Journey) string {
	switch {
	case j.Route.Direction == report.Sink && j.Verdict.Destination != "":
		return j.Verdict.Destination
	case j.Route.Direction == report.Sink || j.Record.Topic.Kind == record.UnknownTopic:
		return ""
	}
	return connect.Quote(flow.TopicName(j.Record.Topic))
}

// knowsAllPlaces tells whether the probes showed where the rows of each input that both sides read end, or the base never wrote any.
func (p *pass) knowsAllPlaces() bool {
	return len(p.trips) > 0 && !slices.ContainsFunc(p.trips, func(t *trip) bool {
		return t.event == endpoint.Row && t.old != nil && t.now != nil && !fails(t.old) && (placeOf(t.old) == "" || placeOf(t.now) == "")
	})
}
