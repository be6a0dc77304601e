package change

import (
	"cmp"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/report"
)

var keyChanged = Rule{
	Rule: warning(report.Rule{
		ID:      "key-changed",
		Summary: "Records get another key, or a sink another primary key.",
		Explanation: "The key picks a record's partition, and tells compaction and sinks which records are the same row. With another key a row's changes " +
			"can arrive out of order, and its old version is never replaced or deleted.",
		Before: cdc(usersTable),
		After:  cdc(usersTable, "message.key.columns=public.users:email"),
	}),
	check: checkKeyChanged,
}

func checkKeyChanged(p *pass) {
	if p.neverWorked() || p.startsAfresh() {
		return
	}
	shifts := p.shifts(endpoint.Identity)
	for t := range p.rows {
		old, now := keyWords(&t.old.Record), keyWords(&t.now.Record)
		stage := p.blame(t, keyWords)
		if old == now || stage == nil && (old == "" || now == "" || len(shifts) == 0 || p.now.Direction == report.Sink) {
			continue
		}
		const former = "the one that a record comes with"
		what := "the key in " + whereTo(t.now) + " changes from " + cmp.Or(old, former) + " to " + cmp.Or(now, former)
		p.warnOfKey(p.lineFor(stage, "key"), what+p.assuming(), p.readersOf(t)).by(stage)
		return
	}
	if len(shifts) > 0 && (p.now.Direction == report.Sink || !p.knowsAllKeys()) {
		p.warnOfKey(shifts[0].now.Setting, shifts[0].words(), p.readers())
	}
}

// knowsAllKeys tells whether the probes showed the key of each table that both sides read.
func (p *pass) knowsAllKeys() bool {
	return !slices.ContainsFunc(p.trips, func(t *trip) bool {
		return t.event == endpoint.Row && t.old != nil && t.now != nil && (t.input == "" || !t.arrives())
	})
}

func (p *pass) warnOfKey(setting *connect.Setting, what string, readers []flow.Link) *danger {
	if p.now.Direction == report.Sink {
		return p.warn(setting, "key", what, "%s, so rows that are already there may no longer be matched, and are duplicated or never deleted; re-key the destination first, or load a new one", what)
	}
	return p.warn(setting, "key", what, "%s, so a row can move to another partition, and compaction keeps its old version%s; write to a new topic, and load it from the start",
		what, mustCope(readers)).reaching(readers)
}
