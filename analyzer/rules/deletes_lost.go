package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/report"
)

var deletesLost = Rule{
	Rule: report.Rule{
		ID:          "deletes-lost",
		Severity:    report.Error,
		Summary:     "A sink is set to delete rows, but no delete can reach it.",
		Explanation: "A sink deletes a row when it gets a tombstone with that row's key. A filter, the unwrap's delete mode or the source's settings leave none, so deleted rows stay for ever.",
		Bad:         pair(cdc(avroRecords, "transforms=unwrap", unwrapType, deleteMode+"drop"), usersToTable, avroRecords),
		Good:        pair(cdc(avroRecords, "transforms=unwrap", unwrapType, deleteMode+"tombstone"), usersToTable, avroRecords),
	},
	Check: checkDeletesLost,
}

func checkDeletesLost(p *Pass) {
	if p.Route.Deletes == nil || p.rowsFail() {
		return
	}
	judged := map[*flow.Route]bool{}
	for row := range p.rows() {
		if writer := row.Origin().Route; !judged[writer] {
			judged[writer] = true
			p.judgeDeletes(row, p.deletesFrom(row))
		}
	}
}

// deletesFrom returns where each delete and tombstone of a row's table ends: in this sink, or already in its source.
func (p *Pass) deletesFrom(row *flow.Journey) []*flow.Journey {
	origin := row.Origin()
	var ends []*flow.Journey
	for _, start := range origin.Route.Journeys {
		if start.Probe.Event.Removes() && start.Probe.Record.Topic == origin.Probe.Record.Topic {
			arrival := slices.IndexFunc(p.Route.Journeys, func(j *flow.Journey) bool { return j.Origin() == start })
			if ends = append(ends, start); arrival >= 0 {
				ends[len(ends)-1] = p.Route.Journeys[arrival]
			}
		}
	}
	return ends
}

func (p *Pass) judgeDeletes(row *flow.Journey, ends []*flow.Journey) {
	var dropped *flow.Journey
	rewritten := false
	for _, end := range ends {
		switch {
		case end.Outcome == report.Filtered:
			dropped = end
		case end.Outcome != report.Delivered, end.Verdict.Deleted, end.Route != p.Route:
			return
		default:
			rewritten = true
		}
	}
	asks, why, fix := p.Route.Deletes, "no delete reaches it as a tombstone", "let tombstones through, or stop asking for deletes"
	if len(ends) == 0 {
		p.judgeSkippedDeletes(row)
		return
	}
	if dropped != nil && !rewritten {
		why = nameOf(dropped.Stop.Stage) + " drops every delete"
	}
	problem := fmt.Sprintf("%s is %s, but %s, so deleted rows stay", keyOf(asks), asks.Quoted(), why)
	evidence := *cmp.Or(dropped, ends[0])
	evidence.Upstream, evidence.Record.Assumptions = nil, slices.Compact(slices.Sorted(slices.Values(slices.Concat(evidence.Record.Assumptions, row.Record.Assumptions))))
	finding := p.reportOn(&evidence, p.Component, asks, problem, fix)
	if finding == nil {
		return
	}
	// A delete that arrives as a flagged row may be what the team wants.
	finding.About(row.Origin().Route.Name).assuming(rewritten)
	if dropped != nil {
		finding.See(settingOf(dropped.Stop.Stage, "delete.tombstone.handling.mode").Span(), connect.Quote(dropped.Route.Name)+" drops deletes here")
	} else if row.Upstream != nil {
		finding.See(row.Upstream.Route.Anchor().Span(), connect.Quote(row.Upstream.Route.Name)+" writes the topic")
	}
}

// judgeSkippedDeletes finds a source that is told not to emit deletes at all.
func (p *Pass) judgeSkippedDeletes(row *flow.Journey) {
	asks, writer := p.Route.Deletes, row.Origin().Route
	skipped := writer.Config.Get("skipped.operations")
	if skipped.Unknown || !slices.Contains(skipped.Items(), "d") {
		return
	}
	problem := fmt.Sprintf("%s is %s, but %s skips deletes, so deleted rows stay", keyOf(asks), asks.Quoted(), connect.Quote(writer.Name))
	if finding := p.reportOn(row, p.Component, asks, problem, `take "d" out of its skipped.operations, or stop asking for deletes`); finding != nil {
		finding.About(writer.Name).AtMost(report.Warning).See(skipped.Setting.Span(), "deletes are skipped here")
	}
}
