package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/kustomize"
	"github.com/connectlint/connectlint/analyzer/report"
)

// Delta is all that differs about one connector.
type Delta struct {
	// Status is Unchanged for a connector that was removed.
	Status report.Change
	// old is nil for an added connector, and now for a removed one.
	old, now *flow.Route
	// stages start with the connector itself, and then its transforms in the head's order.
	stages []*stagePair
	// settings are all that differ, those of the stages included.
	settings []settingChange
	upgrades []string
	// material lists the samples and schemas that differ.
	material []string
	// unseen is a change that we cannot evaluate, in words, or "".
	unseen string

	trips []*trip
	// bridged are the in-house transforms that the trips take to change nothing.
	bridged []string
	records []report.RecordChange
	// effects are the dangerous ones, the most serious first.
	effects []string
}

// Former returns the base's route, or nil for a new connector.
func (d *Delta) Former() *flow.Route { return d.old }

// deltaOf returns nil for a connector that has not changed at all.
func (c *Comparison) deltaOf(old, now *flow.Route) *Delta {
	if old == nil {
		return &Delta{Status: report.Added, now: now}
	}
	material := differing(c.base.Material[old.Connector].Texts, c.head.Material[now.Connector].Texts)
	sameText := old.File().Path == now.File().Path && old.Node.Span.Text() == now.Node.Span.Text() &&
		slices.Equal(patchTexts(old.Connector), patchTexts(now.Connector))
	if sameText && material == nil && plainlySame(old.Connector, now.Connector) {
		return nil
	}
	d := &Delta{Status: report.Modified, old: old, now: now, material: material, unseen: unseenChange(old.Connector, now.Connector)}
	d.compareSettings()
	if len(d.settings)+len(d.upgrades)+len(d.material) > 0 || d.unseen != "" {
		return d
	} else if sameText {
		return nil
	}
	d.Status = report.Reformatted
	return d
}

// patchTexts leaves out whole kustomizations, which many connectors share.
func patchTexts(connector *connect.Connector) (texts []string) {
	for _, layer := range connector.Layers() {
		if !kustomize.IsWhole(layer) {
			texts = append(texts, layer.Text())
		}
	}
	return texts
}

// plainlySame spares most connectors the full comparison. It may miss that two are the same.
func plainlySame(old, now *connect.Connector) bool {
	sameVersions := func(a, b *connect.Component) bool { return a.Versions == b.Versions }
	return old.Overlay == nil && now.Overlay == nil && sameConfig(old.Config, now.Config) && sameTemplate(old, now) && sameVersions(old.Framework, now.Framework) &&
		slices.EqualFunc(old.Components(), now.Components(), sameVersions) &&
		(old.Worker == nil || now.Worker == nil || sameConfig(old.Worker.Config, now.Worker.Config))
}

func sameConfig(old, now *connect.Config) bool {
	return slices.EqualFunc(old.Settings, now.Settings, func(a, b *connect.Setting) bool { return a.Key == b.Key && a.Value == b.Value })
}

func unseenChange(old, now *connect.Connector) string {
	switch {
	case !sameTemplate(old, now):
		return "its template changed, and what that does at run time cannot be seen"
	case old.File().Path != now.File().Path && old.Environment.Wider() != now.Environment.Wider():
		return "it moves from the environment " + connect.Quote(old.Environment.String()) + " to " + connect.Quote(now.Environment.String())
	}
	return ""
}

func (d *Delta) compareSettings() {
	old, now := d.old.Connector, d.now.Connector
	d.stages = append([]*stagePair{newPair(old.Component, now.Component, compareOwn(old, now))}, pairTransforms(old.Transforms, now.Transforms)...)
	for i, converter := range now.Converters() {
		former := old.Converters()[i]
		d.stages = append(d.stages, newPair(former, converter, compareConverters(former, converter)))
	}
	if slices.ContainsFunc(d.stages, func(pair *stagePair) bool { return pair.edit != "" && pair.edit != report.StageAltered }) {
		d.settings = []settingChange{{key: connect.TransformsKey, old: old.Config.Get(connect.TransformsKey), now: now.Config.Get(connect.TransformsKey)}}
	}
	for _, pair := range append(slices.Clip(d.stages), &stagePair{old: old.Framework, now: now.Framework}) {
		d.addSettings(pair.settings)
		if pair.old != nil && pair.now != nil && upgrades(pair.old, pair.now) && !slices.Contains(d.upgrades, upgradeOf(pair.old, pair.now)) {
			d.upgrades = append(d.upgrades, upgradeOf(pair.old, pair.now))
		}
	}
	slices.Sort(d.upgrades)
	d.addSettings(compareWorkers(old, now))
	d.addSettings(compareWrappers(old, now))
}

// addSettings lists a key once, though an alias may be given to another class, and transforms may share a predicate.
func (d *Delta) addSettings(changes []settingChange) {
	for _, change := range changes {
		at := slices.IndexFunc(d.settings, func(listed settingChange) bool { return listed.name() == change.name() })
		if at < 0 {
			d.settings = append(d.settings, change)
		} else if d.settings[at].old.Setting == nil {
			d.settings[at].old = change.old
		}
	}
}

// cause names the one edit elsewhere through which alone the connector changed, or is "".
func (d *Delta) cause() string {
	causes := slices.Clone(d.upgrades)
	for _, change := range d.settings {
		if change.origin == "" {
			return ""
		} else if change.origin == fromWorker && d.now.Worker != nil {
			causes = append(causes, "the worker in "+connect.Shorten(d.now.Worker.Span.File.Path, 200))
		}
	}
	if d.unseen != "" {
		return ""
	}
	return strings.Join(slices.Compact(causes), ", ")
}

// differing returns the names whose texts differ.
func differing(old, now map[string]string) (names []string) {
	for name := range old {
		if text, kept := now[name]; !kept || text != old[name] {
			names = append(names, name)
		}
	}
	for name := range now {
		if _, known := old[name]; !known {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// pairOf returns the pair that holds a stage of either side, or nil.
func (d *Delta) pairOf(stage *connect.Component) *stagePair {
	for _, pair := range d.stages {
		if pair.old == stage || pair.now == stage {
			return pair
		}
	}
	return nil
}

// lineOf returns the head's setting that stands for a stage's edit.
func (d *Delta) lineOf(pair *stagePair) *connect.Setting {
	list := cmp.Or(d.now.Config.Setting(connect.TransformsKey), d.now.Anchor())
	if pair.edit == report.StageRemoved || pair.edit == report.StageMoved {
		return list
	}
	for _, change := range pair.settings {
		if change.now.Setting != nil {
			return change.now.Setting
		}
	}
	return cmp.Or(pair.now.Class.Setting, d.now.Anchor())
}
