package change

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

// stagePair is one plugin in the base and in the head. An added or a removed one has a nil side.
type stagePair struct {
	old, now *connect.Component
	edit     report.Edit
	// settings are those of its own that differ.
	settings []settingChange
}

// pairTransforms goes by what a transform does before its alias, so that a renamed alias is no change.
func pairTransforms(olds, news []*connect.Component) []*stagePair {
	sameClass := func(old, now *connect.Component) bool { return old.FullClass() == now.FullClass() }
	sameWork := func(old, now *connect.Component) bool {
		return sameClass(old, now) && !slices.ContainsFunc(compareTransforms(old, now), func(c settingChange) bool { return !c.flipped })
	}
	sameAlias := func(old, now *connect.Component) bool { return old.Name == now.Name && sameClass(old, now) }
	pairs, left := make([]*stagePair, len(news)), slices.Clone(olds)
	for _, alike := range []func(old, now *connect.Component) bool{sameWork, sameAlias, sameClass} {
		for i, now := range news {
			if pairs[i] != nil {
				continue
			}
			if at := slices.IndexFunc(left, func(old *connect.Component) bool { return alike(old, now) }); at >= 0 {
				pairs[i], left = newPair(left[at], now, compareTransforms(left[at], now)), slices.Delete(left, at, at+1)
			}
		}
	}
	markMoves(slices.DeleteFunc(slices.Clone(pairs), func(pair *stagePair) bool { return pair == nil }), olds)
	for i, now := range news {
		if pairs[i] == nil {
			pairs[i] = &stagePair{now: now, edit: report.StageAdded, settings: compareTransforms(nil, now)}
		}
	}
	for _, old := range left {
		pairs = append(pairs, &stagePair{old: old, edit: report.StageRemoved, settings: compareTransforms(old, nil)})
	}
	return pairs
}

func newPair(old, now *connect.Component, settings []settingChange) *stagePair {
	pair := &stagePair{old: old, now: now, settings: settings}
	if len(settings) > 0 {
		pair.edit = report.StageAltered
	}
	return pair
}

// markMoves marks the fewest transforms that explain the new order: those outside a longest run that kept it.
func markMoves(pairs []*stagePair, olds []*connect.Component) {
	position := make(map[*connect.Component]int, len(olds))
	for i, old := range olds {
		position[old] = i
	}
	length, previous, last := make([]int, len(pairs)), make([]int, len(pairs)), -1
	for i := range pairs {
		length[i], previous[i] = 1, -1
		for j := range i {
			if position[pairs[j].old] < position[pairs[i].old] && length[j] >= length[i] {
				length[i], previous[i] = length[j]+1, j
			}
		}
		if last < 0 || length[i] >= length[last] {
			last = i
		}
	}
	for i, pair := range slices.Backward(pairs) {
		if i == last {
			last = previous[i]
		} else {
			pair.edit = report.StageMoved
		}
	}
}

// Mark sets the edit of each stage of the head's connector, and of the base's. Either may be nil.
func (d *Delta) Mark(former, current *report.Connector) {
	if former == nil || current == nil {
		markAll(former, report.StageRemoved)
		markAll(current, report.StageAdded)
		return
	}
	d.mark(former, current, report.StageRemoved, func(pair *stagePair) *connect.Component { return pair.old })
	d.mark(current, former, report.StageAdded, func(pair *stagePair) *connect.Component { return pair.now })
}

func markAll(connector *report.Connector, edit report.Edit) {
	if connector != nil {
		for i := range connector.Stages {
			connector.Stages[i].Edit = edit
		}
	}
}

// mark relies on transforms being drawn in their order. alone is the edit of a stage that the other side lacks.
func (d *Delta) mark(own, other *report.Connector, alone report.Edit, side func(*stagePair) *connect.Component) {
	transforms := d.now.Transforms
	if alone == report.StageRemoved {
		transforms = d.old.Transforms
	}
	editOf := func(is func(*connect.Component) bool) report.Edit {
		return d.stages[slices.IndexFunc(d.stages, func(pair *stagePair) bool { return side(pair) != nil && is(side(pair)) })].edit
	}
	for i := range own.Stages {
		stage := &own.Stages[i]
		twin := slices.IndexFunc(other.Stages, func(s report.Stage) bool { return s.Kind == stage.Kind && s.Name == stage.Name })
		switch {
		case stage.Kind == report.ConnectorStage:
			stage.Edit = d.stages[0].edit
		case stage.Kind == report.TransformStage:
			stage.Edit = editOf(func(c *connect.Component) bool { return c == transforms[0] })
			transforms = transforms[1:]
		case twin < 0:
			stage.Edit = alone
		case stage.Kind == report.ConverterStage:
			stage.Edit = editOf(func(c *connect.Component) bool { return c.Prefix == stage.Name+"." })
		}
	}
}
