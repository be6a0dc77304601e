package dryrun_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"

	"github.com/connectlint/connectlint/analyzer/record"
)

// abstraction makes a probe out of a record, by forgetting parts of it at random.
type abstraction struct{ *rand.Rand }

func (a abstraction) oneIn(n int) bool { return a.IntN(n) == 0 }

func (a abstraction) record(r record.Record) record.Record {
	r.Key, r.Value = a.part(r.Key), a.part(r.Value)
	r.Partition, r.Timestamp = a.number(r.Partition), a.number(r.Timestamp)
	if a.oneIn(3) {
		r.Topic = []record.Topic{{Kind: record.UnknownTopic}, {Name: regexp.QuoteMeta(r.Topic.Name[:3]) + ".*", Kind: record.PatternTopic}}[a.IntN(2)]
	}
	if a.oneIn(4) {
		r.Headers, r.MoreHeaders = nil, true
	}
	return r
}

func (a abstraction) number(n record.Number) record.Number {
	if a.oneIn(4) {
		return record.Number{Presence: record.Possible, Unknown: true}
	}
	if n.Presence == record.Present && a.oneIn(2) {
		return record.Number{Presence: record.Present, Unknown: true}
	}
	return n
}

func (a abstraction) part(data record.Data) record.Data {
	if a.oneIn(12) {
		return record.Anything
	}
	return a.data(data, 8)
}

func (a abstraction) data(data record.Data, forgetOneIn int) record.Data {
	if a.oneIn(forgetOneIn) {
		unknown := &record.Unknown{NotNull: data.Value != nil && a.oneIn(2)}
		if data.Schema != nil {
			unknown.Type = data.Schema.Type
		} else if a.oneIn(2) {
			unknown.Type = record.TypeOf(data.Value)
		}
		return record.Data{Schema: data.Schema, Value: unknown}
	}
	switch value := data.Value.(type) {
	case *record.Struct:
		probe := a.structure(value)
		return record.Data{Schema: probe.Schema, Value: probe}
	case *record.Map:
		if data.Schema == nil {
			data.Value = a.entries(value)
		}
	}
	return data
}

func (a abstraction) structure(value *record.Struct) *record.Struct {
	probe := &record.Struct{Schema: new(*value.Schema)}
	probe.Schema.Fields, probe.Schema.Rest.Open = nil, a.oneIn(2)
	for i, field := range value.Schema.Fields {
		if !probe.Schema.Rest.Open || a.oneIn(2) {
			data := a.data(record.Data{Schema: field.Schema, Value: value.Values[i]}, 2)
			probe.Schema.Fields, probe.Values = append(probe.Schema.Fields, record.Field{Name: field.Name, Schema: data.Schema}), append(probe.Values, data.Value)
		}
	}
	return probe
}

func (a abstraction) entries(value *record.Map) *record.Map {
	probe := &record.Map{Rest: record.Rest{Open: a.oneIn(2)}, Linked: value.Linked, Buckets: value.Buckets}
	for _, entry := range value.Entries {
		if !probe.Rest.Open || a.oneIn(2) {
			probe.Entries = append(probe.Entries, record.Entry{Key: entry.Key, Value: a.data(record.Data{Value: entry.Value}, 2).Value})
		}
	}
	return probe
}

// contradiction describes something that a probe claims and a record does not bear out, or returns "".
func contradiction(probe, real record.Record) string {
	switch topic := probe.Topic; {
	case topic.Kind == record.ExactTopic && topic != real.Topic,
		topic.Kind == record.PatternTopic && !regexp.MustCompile("^(?:"+topic.Name+")$").MatchString(real.Topic.Name):
		return fmt.Sprintf("topic %q for %q", topic.Name, real.Topic.Name)
	case !probe.MoreHeaders && !slices.EqualFunc(probe.Headers, real.Headers, func(a, b record.Header) bool { return a.Name == b.Name && covers(a.Value, b.Value) }):
		return "headers"
	}
	for _, pair := range [][2]record.Data{{probe.Key, real.Key}, {probe.Value, real.Value}} {
		unknown, _ := pair[0].Value.(*record.Unknown)
		if !covers(pair[0].Value, pair[1].Value) || (pair[0].Schema == nil) != (pair[1].Schema == nil) && (unknown == nil || !unknown.MaybeSchemaless) {
			return dumpValue(pair[0].Value) + " for " + dumpValue(pair[1].Value)
		}
	}
	return ""
}

// covers tells whether a real value is one of those that a probe's stands for.
func covers(probe, real any) bool {
	switch probe := probe.(type) {
	case *record.Unknown:
		kind := record.TypeOf(real)
		return (real != nil || !probe.NotNull) && (probe.Type == record.UnknownType || kind == record.UnknownType || kind == probe.Type)
	case *record.Struct:
		_, isStruct := real.(*record.Struct)
		return isStruct && coversEntries(entriesOf(probe), entriesOf(real.(*record.Struct)))
	case *record.Map:
		real, isMap := real.(*record.Map)
		return isMap && (dumpValue(probe) == dumpValue(real) && !probe.Rest.Open || coversEntries(probe, real))
	}
	return dumpValue(probe) == dumpValue(real)
}

func entriesOf(value *record.Struct) *record.Map {
	entries := &record.Map{Rest: value.Schema.Rest}
	for i, field := range value.Schema.Fields {
		entries.Entries = append(entries.Entries, record.Entry{Key: field.Name, Value: value.Values[i], Maybe: field.Maybe})
	}
	return entries
}

func coversEntries(probe, real *record.Map) bool {
	for _, entry := range real.Entries {
		if value, presence := probe.Lookup(fmt.Sprint(entry.Key)); presence == record.Absent || !covers(value, entry.Value) {
			return false
		}
	}
	return !slices.ContainsFunc(probe.Entries, func(entry record.Entry) bool { return !entry.Maybe && real.Index(fmt.Sprint(entry.Key)) < 0 })
}
