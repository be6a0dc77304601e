package change

import (
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

const mostEffects = 2

// sentence says what a change does. Only for equal effective settings does it say that nothing changes.
func (c *Comparison) sentence(d *Delta) string {
	switch {
	case d.old == nil:
		return introduction(d.now)
	case d.now == nil:
		return c.farewell(d.old)
	case d.Status == report.Reformatted && d.old.File().Path != d.now.File().Path:
		return "moved from " + connect.Quote(d.old.File().Path) + ": nothing changes at run time"
	case d.Status == report.Reformatted:
		return "formatting only: nothing changes at run time"
	}
	effects := slices.Concat(d.newFailures(), d.effects)
	if len(effects) == 0 {
		effects = slices.Concat(d.inputEffects(), d.recordEffects())
	}
	if len(effects) == 0 {
		effects = d.edits()
	}
	if len(effects) > mostEffects {
		effects = append(effects[:mostEffects], fmt.Sprintf("and %d more", len(effects)-mostEffects))
	}
	if caveat := d.caveat(); caveat != "" {
		effects = append(effects, caveat)
	}
	return strings.Join(effects, "; ")
}

// caveat says what kept us from following the change, or is "".
func (d *Delta) caveat() string {
	for _, converter := range []*connect.Component{d.now.ValueConverter, d.now.KeyConverter} {
		if old := d.pairOf(converter).old; old.Class.Text != converter.Class.Text && (old.Class.Unknown || converter.Class.Unknown) && d.pairOf(converter).edit != "" {
			return "the format may change, since the files do not show both converters"
		}
	}
	if d.unseen != "" || !slices.ContainsFunc(d.stages, func(pair *stagePair) bool { return pair.edit != "" && pair.stage().Kind == catalog.Transform }) {
		return d.unseen
	}
	if d.now.Managed {
		return "the effect on records cannot be followed through a hosted connector"
	}
	for _, t := range d.trips {
		for _, j := range []*flow.Journey{t.now, t.old} {
			if j != nil && j.Outcome == report.UnknownOutcome && j.Stop.Fault == nil {
				return "the effect on records cannot be followed past " + connect.Quote(j.Stop.Stage.Name)
			}
		}
	}
	if len(d.bridged) > 0 {
		return "what " + quoted(d.bridged) + " then " + agree(d.bridged, "does", "do") + " cannot be followed"
	}
	return ""
}

// newFailures tells of the first kind of record that used to get through, and now fails.
func (d *Delta) newFailures() []string {
	if len(d.now.StartFaults) > 0 && len(d.old.StartFaults) == 0 {
		return []string{"the task no longer starts, because of " + connect.Quote(d.now.StartFaults[0].Stage.Name)}
	}
	for _, t := range d.trips {
		if t.old != nil && t.now != nil && !fails(t.old) && t.old.Outcome != report.UnknownOutcome && fails(t.now) {
			now := " now "
			if len(t.now.Record.Assumptions)+len(d.bridged) > 0 || t.now.Route.Direction == report.Sink && t.now.Upstream == nil {
				now = " probably now "
			}
			return []string{t.title() + now + outcomeWords(&t.now.Trace)}
		}
	}
	return nil
}

func fails(j *flow.Journey) bool {
	return j.Outcome == report.Failed || j.Outcome == report.Tolerated || j.Outcome == report.DeadLettered
}

// inputEffects tells of the tables and topics that come and go.
func (d *Delta) inputEffects() (effects []string) {
	var added, dropped []string
	for _, t := range d.trips {
		if t.event == endpoint.Row && t.input != "" && t.old == nil {
			added = append(added, t.input)
		} else if t.event == endpoint.Row && t.input != "" && t.now == nil {
			dropped = append(dropped, t.input)
		}
	}
	// A side whose input has no name may read the same.
	if d.isOneSided("") {
		return nil
	}
	switch {
	case added != nil && dropped != nil:
		return []string{"it now reads " + quoted(added) + " instead of " + quoted(dropped)}
	case added != nil:
		return []string{"it now also reads " + quoted(added)}
	case dropped != nil:
		return []string{"it no longer reads " + quoted(dropped)}
	}
	return nil
}

// recordEffects tells what else the probes show.
func (d *Delta) recordEffects() (effects []string) {
	fields := map[string][]string{}
	for _, t := range d.trips {
		if t.old == nil || t.now == nil {
			effects = append(effects, d.sideRecordEffect(t)...)
			continue
		}
		for _, found := range t.differences() {
			name, isField := strings.CutPrefix(found.Aspect, fieldAspect)
			switch {
			case found.Aspect == "outcome" && t.old.Outcome != report.UnknownOutcome && t.now.Outcome != report.UnknownOutcome:
				effects = append(effects, outcomeEffect(t))
			case t.event != endpoint.Row:
			case found.Aspect == otherColumns && found.After == "":
				effects = append(effects, "records now keep only the listed fields")
			case isField && !slices.Contains(fields[fieldVerb(found)], name):
				fields[fieldVerb(found)] = append(fields[fieldVerb(found)], name)
			}
		}
	}
	for _, verb := range []string{masks, loses, gains, alters} {
		if names := fields[verb]; names != nil {
			effects = append(effects, fmt.Sprintf(verb, listed(names)))
		}
	}
	return distinct(effects)
}

const (
	masks  = "records now have %s masked or replaced"
	loses  = "records no longer have %s"
	gains  = "records gain %s"
	alters = "records have another type or value in %s"
)

func fieldVerb(found report.Difference) string {
	switch {
	case found.Before == "":
		return gains
	case found.After == "":
		return loses
	case found.After == replaced:
		return masks
	}
	return alters
}

func outcomeEffect(t *trip) string {
	subject := string(t.event) + "s"
	switch {
	case fails(t.old) && !fails(t.now):
		return subject + " no longer fail"
	case fails(t.now):
		return "a " + string(t.event) + " now " + outcomeWords(&t.now.Trace)
	case t.now.Verdict.Deleted:
		return subject + " now delete the row"
	}
	return subject + " are now " + outcomeWords(&t.now.Trace)
}

// sideRecordEffect tells of a kind of record that a source starts or stops writing for the same tables.
func (d *Delta) sideRecordEffect(t *trip) []string {
	switch {
	case d.isOneSided(t.input) && (t.input != "" || t.event == endpoint.Row || t.event.Removes()), d.now.Direction != report.Source:
		return nil
	case t.old == nil:
		return []string{"it now writes " + string(t.event) + "s"}
	}
	return []string{"it no longer writes " + string(t.event) + "s"}
}

func distinct(items []string) (kept []string) {
	for _, item := range items {
		if !slices.Contains(kept, item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// edits says what was edited, where the probes show nothing.
func (d *Delta) edits() (edits []string) {
	if len(d.upgrades) > 0 {
		edits = append(edits, "its version changes: "+listed(d.upgrades))
	}
	told := map[string]bool{connect.TransformsKey: !d.now.Config.Get(connect.TransformsKey).Unknown}
	for _, pair := range d.stages {
		if pair.edit == "" || pair.edit == report.StageAltered {
			continue
		}
		edits = append(edits, fmt.Sprintf("the transform %s is %s", connect.Quote(pair.stage().Name), pair.edit))
		for _, change := range pair.settings {
			told[change.key] = true
		}
	}
	rest := slices.DeleteFunc(slices.Clone(d.settings), func(change settingChange) bool { return told[change.key] || change.flipped })
	if len(rest) > mostEffects {
		edits, rest = append(edits, fmt.Sprintf("%d settings change, such as %s", len(rest), quoted([]string{rest[0].name(), rest[1].name()}))), nil
	}
	for _, change := range rest {
		edits = append(edits, change.words())
	}
	if len(d.material) > 0 {
		edits = append(edits, "its "+agree(d.material, "sample or schema ", "samples or schemas ")+quoted(d.material)+" changed")
	}
	return edits
}

func (c settingChange) words() string {
	name, before, after := connect.Quote(c.name()), c.shown(c.old), c.shown(c.now)
	if c.origin == fromWorker {
		name = "the worker's " + name
	}
	switch {
	case c.key == connect.NameKey && (c.old.Setting == nil || c.now.Setting == nil):
		return "its name may change " + fromTo(c.old, c.now) + ", which would lose its offsets"
	case after == nil:
		return name + " is removed"
	case before == nil && c.isSecret():
		return name + " is now set"
	case before == nil:
		return name + " is set to " + connect.Quote(*after)
	case c.isSecret() || *before == *after:
		return name + " changes"
	}
	return name + " changes " + fromTo(connect.Value{Text: *before}, connect.Value{Text: *after})
}

func introduction(route *flow.Route) string {
	inputs, outputs := endsOf(route)
	sentence := "new " + strings.Replace(string(route.Direction), string(report.UnknownDirection), "connector", 1)
	switch {
	case inputs != nil && outputs != nil:
		return sentence + ": it copies " + listed(inputs) + " to " + listed(outputs)
	case inputs != nil:
		return sentence + ": it reads " + listed(inputs)
	case outputs != nil:
		return sentence + ": it writes " + listed(outputs)
	}
	return sentence + ": it runs " + connect.Quote(route.Component.ShortClass())
}

func (c *Comparison) farewell(route *flow.Route) string {
	if readers := namesOf(c.stranded[route.Connector]); readers != nil {
		return "removed: " + quoted(readers) + " " + agree(readers, "is", "are") + " left with nothing new to read"
	}
	switch inputs, outputs := endsOf(route); {
	case outputs != nil:
		return "removed: it no longer writes " + listed(outputs)
	case inputs != nil:
		return "removed: it no longer reads " + listed(inputs)
	}
	return "removed: it no longer runs"
}

// endsOf names, in quotes, where a connector's rows come from and where they go.
func endsOf(route *flow.Route) (inputs, outputs []string) {
	kinds, journeys := byKind(route.Journeys)
	for _, kind := range kinds {
		if kind.event != endpoint.Row {
			continue
		}
		if kind.input != "" {
			inputs = append(inputs, connect.Quote(kind.input))
		}
		if j := journeys[kind]; j.Verdict.Destination != "" {
			outputs = append(outputs, j.Verdict.Destination)
		} else if route.Direction == report.Source && j.Outcome == report.Delivered && j.Record.Topic.Kind != record.UnknownTopic {
			outputs = append(outputs, connect.Quote(flow.TopicName(j.Record.Topic)))
		}
	}
	return inputs, distinct(outputs)
}
