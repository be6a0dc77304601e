package change

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/report"
)

var tableNotBackfilled = Rule{
	Rule: warning(report.Rule{
		ID:      "table-not-backfilled",
		Summary: "A table joins a running Debezium connector, which takes no snapshot of it.",
		Explanation: "Debezium takes its snapshot once. A table that is added later gets only the changes from then on. If the schema history was limited " +
			"to the captured tables, the task fails at that table's first change.",
		Before: cdc(usersTable),
		After:  cdc(usersTable + ",public.orders"),
	}),
	check: checkTableNotBackfilled,
}

func checkTableNotBackfilled(p *pass) {
	olds := endpoint.Filters(p.old.Connector)
	if _, _, startsOver := p.renamed(); startsOver || slices.ContainsFunc(p.shifts(endpoint.Position), func(s shift) bool { return s.Renames }) {
		return
	}
	for i, now := range slices.Backward(endpoint.Filters(p.now.Connector)) {
		if i >= len(olds) || now.Backfills || !olds[i].Include.Filled() || p.repaired[olds[i].Include.Setting] {
			continue
		}
		if added := endpoint.Beyond(now.Include, olds[i].Include); added != nil && !slices.ContainsFunc(added, isWildcard) {
			what := quoted(added) + " " + agree(added, "is now read, but without its", "are now read, but without their") + " existing rows"
			p.warn(now.Include.Setting, now.Level, what, "%s, since the snapshot is not repeated%s; signal an incremental snapshot once this is deployed", what, endpoint.AddedTableHarm(p.now.Connector))
			return
		}
	}
}
