package change

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/dryrun"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// A review shows only so much.
const (
	maxProbesShown  = 6
	maxSamplesShown = 3
	maxSamplesRun   = 200
	maxDifferences  = 30
)

const fieldAspect = "field "

type differences []report.Difference

func (all *differences) add(aspect, before, after string) {
	if before != after && len(*all) < maxDifferences {
		*all = append(*all, report.Difference{Aspect: connect.Shorten(aspect, 120), Before: before, After: after})
	}
}

// addKnown is add for an aspect whose words are empty when it is unknown.
func (all *differences) addKnown(aspect, before, after string) {
	if before != "" && after != "" {
		all.add(aspect, before, after)
	}
}

// compareProbes lists the probes that come out differently. One that differs as an earlier one did is left out.
func (d *Delta) compareProbes() {
	for _, t := range d.trips {
		found := t.differences()
		if t.event != endpoint.Row && d.isOneSided(t.input) && (t.input != "" || t.event.Removes()) {
			continue
		} else if t.event.Removes() && t.arrives() {
			// The row shows the rest.
			found = slices.DeleteFunc(found, func(own report.Difference) bool { return own.Aspect != "outcome" })
		}
		repeats := slices.ContainsFunc(d.records, func(earlier report.RecordChange) bool { return t.arrives() && slices.Equal(earlier.Differences, found) })
		if len(found) > 0 && !repeats && len(d.records) < maxProbesShown {
			d.records = append(d.records, report.RecordChange{Title: t.title(), Differences: found})
		}
	}
}

// isOneSided tells whether only one version reads an input.
func (d *Delta) isOneSided(input string) bool {
	return slices.ContainsFunc(d.trips, func(t *trip) bool {
		return t.probeKind == probeKind{endpoint.Row, input} && (t.old == nil || t.now == nil)
	})
}

func (t *trip) differences() (found differences) {
	if t.old == nil || t.now == nil {
		if t.event == endpoint.Row && t.input == "" {
			return nil
		}
		return differences{{Aspect: "outcome", Before: fateOf(t.old), After: fateOf(t.now)}}
	}
	if found = compareOutcomes(&t.old.Trace, &t.now.Trace); !t.arrives() {
		return found
	}
	old, now := &t.old.Record, &t.now.Record
	if t.sameInput() {
		found.addKnown("topic", flow.TopicName(old.Topic), flow.TopicName(now.Topic))
	}
	found.addKnown("destination", t.old.Verdict.Destination, t.now.Verdict.Destination)
	found.addKnown("key", keyWords(old), keyWords(now))
	if keyWords(old) == keyWords(now) {
		found.addLeaves("key field ", leavesOf(old.Key), leavesOf(now.Key), leaf.words)
	}
	found.addKnown("key format", formatOf(t.old.Written.Key), formatOf(t.now.Written.Key))
	found.addKnown("value format", formatOf(t.old.Written.Value), formatOf(t.now.Written.Value))
	found.addKnown("value", shapeWords(old), shapeWords(now))
	found.addFields(old, now, leaf.words)
	if !isOpaque(old.Value.Value) && !isOpaque(now.Value.Value) {
		passed := map[bool]string{true: "as it is"}
		found.add(otherColumns, passed[isOpen(old.Value.Value)], passed[isOpen(now.Value.Value)])
	}
	return found
}

// sameInput is false where a probe for any table stands in for a named one.
func (t *trip) sameInput() bool {
	source := func(j *flow.Journey) string { return endpoint.SourceOf(j.Route.Connector).InputOf(j.Probe) }
	return source(t.old) == source(t.now) && t.old.Probe.Record.Topic.Kind == t.now.Probe.Record.Topic.Kind
}

func formatOf(payload record.Payload) string {
	if payload.Format == record.UnknownFormat || payload.Format == record.InheritedFormat {
		return ""
	}
	return string(payload.Format)
}

func compareOutcomes(old, now *dryrun.Trace) (found differences) {
	if old.Outcome != now.Outcome || old.Verdict.Discarded != now.Verdict.Discarded || old.Verdict.Deleted != now.Verdict.Deleted && old.Record.Value.Value == nil {
		found.add("outcome", outcomeWords(old), outcomeWords(now))
	}
	return found
}

func fateOf(j *flow.Journey) string {
	if j == nil {
		return "not picked up"
	}
	return outcomeWords(&j.Trace)
}

func outcomeWords(trace *dryrun.Trace) string {
	at := ""
	if trace.Stop.Stage != nil {
		at = connect.Quote(trace.Stop.Stage.Name)
	}
	switch trace.Outcome {
	case report.Filtered:
		return "dropped by " + at
	case report.Failed:
		return "stops the task at " + at
	case report.Tolerated:
		return "fails at " + at + " and is skipped"
	case report.DeadLettered:
		return "fails at " + at + " and goes to the dead letter topic"
	case report.UnknownOutcome:
		return "unknown from " + at + " on"
	}
	switch {
	case trace.Verdict.Discarded:
		return "ignored by the sink"
	case trace.Verdict.Deleted && trace.Record.Value.Value == nil:
		return "deletes the row"
	}
	return "delivered"
}

// addFields compares the leaves of two values, and the headers.
func (all *differences) addFields(old, now *record.Record, words func(leaf) string) {
	was, is := old.Value, now.Value
	if flow.IsEnvelope(was.Value) != flow.IsEnvelope(is.Value) {
		was, is = rowOf(was), rowOf(is)
	}
	if !isOpaque(was.Value) && !isOpaque(is.Value) {
		all.addLeaves(fieldAspect, leavesOf(was), leavesOf(is), words)
	}
	headers := func(r *record.Record) (leaves []leaf) {
		for _, header := range r.Headers {
			leaves = append(leaves, leaf{header.Name, header.Data})
		}
		return leaves
	}
	all.addLeaves("header ", headers(old), headers(now), words)
}

func (all *differences) addLeaves(aspect string, olds, news []leaf, words func(leaf) string) {
	name := func(l leaf) string {
		if l.path == "" {
			return map[bool]string{true: "value", false: "key"}[aspect == fieldAspect]
		}
		return aspect + connect.Quote(l.path)
	}
	former := make(map[string]leaf, len(olds))
	for _, old := range olds {
		former[old.path] = old
	}
	for _, now := range news {
		old, kept := former[now.path]
		delete(former, now.path)
		switch {
		case !kept && now.path != "":
			all.add(name(now), "", words(now))
		case !kept:
		case words(old) == words(now) && !record.HasUnknown([]any{old.Value, now.Value}) && !record.Equal(old.Value, now.Value):
			all.add(name(now), words(old), words(now)+", with another value")
		default:
			all.add(name(now), words(old), words(now))
		}
	}
	for _, old := range olds {
		if _, gone := former[old.path]; gone && old.path != "" {
			all.add(name(old), words(old), "")
		}
	}
}

// compareSamples runs the head's sample through both versions.
func (d *Delta) compareSamples(material Material, showValues bool) {
	run := func(route *flow.Route) (records []flow.SampleRecord) {
		// The check of the sample itself reports one that cannot be read.
		_, _ = flow.TraceSamples(route.Connector, material.Samples, material.Schemas(route.Connector), func(traced flow.SampleRecord) bool {
			records = append(records, traced)
			return len(records) < maxSamplesRun
		})
		return records
	}
	olds, shown := run(d.old), 0
	for _, now := range run(d.now) {
		// A delete's tombstone has the delete's line, and only one side may have it.
		at := slices.IndexFunc(olds, func(old flow.SampleRecord) bool {
			return old.File == now.File && old.Line == now.Line && old.Index == now.Index
		})
		if at < 0 {
			continue
		}
		found := sampleDifferences(&olds[at].Trace, &now.Trace, showValues)
		if olds = olds[at+1:]; len(found) == 0 || slices.ContainsFunc(d.records, func(r report.RecordChange) bool { return slices.Equal(r.Differences, found) }) {
			continue
		}
		unit := map[bool]string{true: "line", false: "record"}[now.Line > 0]
		title := fmt.Sprintf("%s %d of %s", unit, cmp.Or(now.Line, now.Index), connect.Shorten(now.File[strings.LastIndexByte(now.File, '/')+1:], 120))
		if d.records, shown = append(d.records, report.RecordChange{Title: title, Differences: found}), shown+1; shown == maxSamplesShown {
			return
		}
	}
}

// sampleDifferences hides a topic and a destination as it does a value, since a router may make them of one.
func sampleDifferences(old, now *dryrun.Trace, showValues bool) differences {
	found := compareOutcomes(old, now)
	arrives := func(trace *dryrun.Trace) bool {
		return trace.Outcome == report.Delivered || trace.Outcome == report.UnknownOutcome && trace.Stop.Stage.Inherited && !trace.Record.InSink && trace.Record.Topic.Name != ""
	}
	if !arrives(old) || !arrives(now) {
		return found
	}
	words := func(l leaf) string {
		if showValues && l.Value != nil && !record.HasUnknown(l.Value) && !connect.MayHoldSecret(l.path) {
			return connect.Quote(record.FormatText(l.Value)) + " (" + l.kind() + ")"
		}
		return l.kind()
	}
	place := func(aspect, before, after string) {
		if before != after && !showValues {
			before, after = "one "+aspect, "another "+aspect
		}
		found.addKnown(aspect, connect.Shorten(before, 250), connect.Shorten(after, 250))
	}
	place("topic", flow.TopicName(old.Record.Topic), flow.TopicName(now.Record.Topic))
	place("destination", old.Verdict.Destination, now.Verdict.Destination)
	key := func(trace *dryrun.Trace) []leaf {
		return leavesOf(record.Data{Value: &record.Map{Entries: []record.Entry{{Key: "key", Value: trace.Record.Key.Value}}}})
	}
	found.addLeaves("", key(old), key(now), words)
	found.addKnown("value", shapeWords(&old.Record), shapeWords(&now.Record))
	found.addFields(&old.Record, &now.Record, words)
	return found
}
