package change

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

var moreDataLeaves = Rule{
	Rule: warning(report.Rule{
		ID:       "more-data-leaves",
		Security: true,
		Summary:  "A mask or a filter is gone, so more data gets out.",
		Explanation: "A column that was masked or left out now passes as it is, or a list that chose the tables is gone. A topic keeps what it has been " +
			"given, so reverting the change does not take it back.",
		Before: poll(crmTopics, "transforms=mask", maskSSN),
		After:  poll(crmTopics),
	}),
	check: checkMoreDataLeaves,
}

const exposureAdvice = "a revert will not take that back, so first check who can read it, or restore the mask or the filter"

func checkMoreDataLeaves(p *pass) {
	for t := range p.rows {
		p.checkColumns(t)
	}
	olds := endpoint.Filters(p.old.Connector)
	for i, now := range endpoint.Filters(p.now.Connector) {
		if i < len(olds) && olds[i].Level == now.Level && (now.Level != "column" || len(p.dangers) == 0) {
			p.checkFilter(olds[i], now)
		}
	}
}

func (p *pass) checkColumns(t *trip) {
	old, now := &t.old.Record, &t.now.Record
	if isOpaque(old.Value.Value) || isOpaque(now.Value.Value) {
		return
	}
	inSink := p.now.Direction == report.Sink
	exposed := slices.DeleteFunc(append(columnsIn(now.Value), beyond(columnsIn(now.Key), columnsIn(old.Key))...), func(column string) bool {
		// What a sink never received is its writer's doing.
		return flow.Carries(old.Value.Value, column) || inSink && !flow.Carries(entering(t.old).Value.Value, column)
	})
	widens := !isOpen(old.Value.Value) && isOpen(now.Value.Value) && (!inSink || isOpen(entering(t.old).Value.Value))
	if len(exposed) == 0 && !widens {
		return
	}
	exposed = distinct(exposed)
	what := quoted(exposed) + " now " + agree(exposed, "reaches", "reach") + " " + whereTo(t.now)
	if len(exposed) == 0 {
		what = "every column now reaches " + whereTo(t.now)
	} else if slices.ContainsFunc(leavesOf(old.Value), func(l leaf) bool { return l.path == exposed[0] || strings.HasSuffix(l.path, "."+exposed[0]) }) {
		what += " unmasked"
	}
	stage := p.blame(t, func(r *record.Record) string {
		if len(exposed) == 0 {
			return map[bool]string{true: "open"}[isOpen(r.Value.Value)]
		}
		return map[bool]string{true: exposed[0]}[flow.Carries(r.Value.Value, exposed[0])]
	})
	readers := p.readersOf(t)
	p.warn(p.lineFor(stage, "column."), "columns", what, "%s%s%s; %s", what, readBy(readers), p.assuming(), exposureAdvice).by(stage).reaching(readers)
}

// lineFor returns a stage's line or, for none, the connector's own edited setting that has this in its key.
func (p *pass) lineFor(stage *stagePair, part string) *connect.Setting {
	if stage != nil {
		return p.lineOf(stage)
	}
	for _, change := range p.stages[0].settings {
		if change.now.Setting != nil && strings.Contains(change.key, part) && change.name() == change.key {
			return change.now.Setting
		}
	}
	return nil
}

func beyond(items, others []string) []string {
	return slices.DeleteFunc(items, func(item string) bool { return slices.Contains(others, item) })
}

// whereTo names the end of a journey.
func whereTo(j *flow.Journey) string {
	switch {
	case j.Route.Direction == report.Sink:
		return cmp.Or(j.Verdict.Destination, "the sink's destination")
	case j.Record.Topic.Kind == record.UnknownTopic:
		return "its topic"
	}
	return connect.Quote(flow.TopicName(j.Record.Topic))
}

func (p *pass) checkFilter(old, now endpoint.Filter) {
	var what string
	setting := cmp.Or(now.Exclude.Setting, now.Include.Setting)
	widened := endpoint.Beyond(now.Include, old.Include)
	switch freed := endpoint.Beyond(old.Exclude, now.Exclude); {
	case p.repaired[old.Include.Setting] || p.repaired[old.Exclude.Setting] || p.misspells(old.Include.Setting, old.Exclude.Setting):
		return
	case now.Exclude.Unknown || now.Exclude.Is(".*"):
		return
	case old.Include.Text != "" && now.Include.Empty() && now.Exclude.Filled():
		what = "every " + now.Level + " but " + now.Exclude.Setting.Quoted() + " is now read"
	case old.Include.Text != "" && now.Include.Empty() && (now.Level == "column" || !p.narrowedOtherwise(now.Level)):
		what = "every " + now.Level + " is now read, not only " + old.Include.Setting.Quoted()
	case len(freed) > 0 && now.Include.Empty():
		what = quoted(freed) + " " + agree(freed, "is", "are") + " no longer left out"
	case old.Include.Filled() && slices.ContainsFunc(widened, isWildcard):
		what, setting = "every "+now.Level+" that matches "+quoted(widened)+" is now read", now.Include.Setting
	default:
		return
	}
	p.warn(setting, now.Level, what, "%s, so more data reaches Kafka; %s", what, exposureAdvice)
}

func isWildcard(item string) bool { return strings.ContainsAny(item, "*+") }

// narrowedOtherwise tells whether a table list makes a wider list needless.
func (p *pass) narrowedOtherwise(level string) bool {
	filters := endpoint.Filters(p.now.Connector)
	return len(filters) > 1 && filters[0].Level == level && !filters[1].Include.Empty()
}

// misspells tells whether the head still has one of the base's values, under another key.
func (p *pass) misspells(settings ...*connect.Setting) bool {
	return slices.ContainsFunc(p.settings, func(change settingChange) bool {
		return change.old.Setting == nil && change.now.Setting != nil && p.now.Component.Plugin.Key(change.key) == nil &&
			slices.ContainsFunc(settings, func(old *connect.Setting) bool { return old != nil && old.Value == change.now.Setting.Value })
	})
}
