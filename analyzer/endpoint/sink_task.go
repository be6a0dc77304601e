package endpoint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

const onNullValuesKey = "behavior.on.null.values"

const (
	fieldsFix         = "read it with a converter that gives fields, such as JsonConverter"
	unwrapFix         = "unwrap it with Debezium's ExtractNewRecordState"
	dropTombstonesFix = "drop tombstones first, with Filter and a RecordIsTombstone predicate"
	schemaFix         = "read it with a converter that carries schemas"
	structFix         = "read it with a converter that gives fields and a schema, such as Avro's"
)

// refuse makes the verdict of a sink that throws.
func refuse(cause record.Cause, key, message, fix string) Verdict {
	return Verdict{Fault: &record.Fault{Cause: cause, Key: key, Message: message, Fix: fix}}
}

func (v Verdict) at(field string) Verdict {
	v.Fault.Field = field
	return v
}

func (v Verdict) reported() Verdict {
	v.Reported = v.Fault != nil
	return v
}

// swallowed is a refusal under a tolerance of the sink's own, which may be unknown.
func (v Verdict) swallowed(certainly bool) Verdict {
	if !certainly {
		return Verdict{}
	}
	return Verdict{Discarded: true, Swallowed: v.Fault}
}

// destination words a Verdict's Destination. An empty name is unknown.
func destination(kind, name string) string {
	if name == "" {
		return ""
	}
	return kind + " " + connect.Quote(name)
}

// exactName returns a topic's name, or "" if it is not known exactly.
func exactName(topic record.Topic) string {
	if topic.Kind != record.ExactTopic {
		return ""
	}
	return topic.Name
}

// fillTopic puts a topic's name in a format's ${topic}. It returns "" if the result is unknown.
func fillTopic(format connect.Value, topic string) string {
	if format.Unknown || topic == "" && strings.Contains(format.Text, "${topic}") {
		return ""
	}
	return strings.ReplaceAll(format.Text, "${topic}", topic)
}

// mappedName looks a topic up in a list of topic:name pairs.
func mappedName(pairs []string, topic string) (name string, found bool) {
	for _, pair := range pairs {
		if from, to, isPair := strings.Cut(pair, ":"); isPair && strings.TrimSpace(from) == topic {
			return strings.TrimSpace(to), true
		}
	}
	return "", false
}

// askedBy returns the setting if it has one of these values, else nil.
func askedBy(value connect.Value, choices ...string) *connect.Setting {
	if value.Is(choices...) {
		return value.Setting
	}
	return nil
}

// holdsSince tells whether a behaviour that began in a version applies, and notes it if that is a guess.
func holdsSince(c *connect.Component, version catalog.Version, r *record.Record) bool {
	if c.Versions.Before(version) {
		return false
	}
	if !c.Versions.AtLeast(version) {
		r.Assume(fmt.Sprintf("%s is %s or later", c.ShortClass(), version))
	}
	return true
}

// assumeDefault notes that a refusal rests on a default that older versions lack.
func assumeDefault(c *connect.Component, key string, r *record.Record) {
	if c.Get(key).Assumed {
		former := c.Plugin.Key(key).FormerDefaults
		holdsSince(c, former[len(former)-1].Before, r)
	}
}

// dataType returns the type of a key or a value, with or without a schema.
func dataType(data record.Data) record.Type {
	if kind := record.TypeOf(data.Value); kind != record.UnknownType || data.Schema == nil {
		return kind
	}
	return data.Schema.Type
}

// isNotStruct tells whether data is certainly something else.
func isNotStruct(data record.Data) bool {
	kind := dataType(data)
	return data.Schema == nil || kind != record.UnknownType && kind != record.StructType
}

// hasNoFields tells whether data is certainly neither a struct nor a map.
func hasNoFields(data record.Data) bool {
	kind := dataType(data)
	return kind.IsPrimitive() || kind == record.ArrayType
}

func isChangeEvent(data record.Data) bool {
	return data.Schema != nil && strings.HasSuffix(data.Schema.Name, ".Envelope")
}

// typeInWords reads well after "the value is".
func typeInWords(data record.Data) string {
	switch kind := dataType(data); kind {
	case record.UnknownType:
		return "schemaless"
	case record.Bytes:
		return "raw bytes"
	case record.String, record.Boolean, record.MapType, record.StructType:
		return "a " + kind.String()
	case record.ArrayType:
		return "an array"
	}
	return "a number"
}

// refuseNonStruct is the verdict on a value that isNotStruct. need completes "the value is a string, and".
func refuseNonStruct(value record.Data, need string) Verdict {
	if value.Schema == nil {
		return refuse(record.NoSchema, "", "the value has no schema, and "+need, schemaFix)
	}
	return refuse(record.NoFields, "", "the value is "+typeInWords(value)+", and "+need, structFix)
}

// fieldPresence looks a top-level field up in a struct or a map.
func fieldPresence(data record.Data, name string) (record.Data, record.Presence) {
	switch value := data.Value.(type) {
	case *record.Struct:
		return value.Lookup(name)
	case *record.Map:
		found, presence := value.Lookup(name)
		return record.Data{Schema: record.AnySchema, Value: found}, presence
	}
	return record.Anything, record.Possible
}

// refuseMissing refuses data that certainly lacks one of the fields that a key names. side is "key" or "value".
func refuseMissing(data record.Data, side, key string, names ...string) Verdict {
	for _, name := range names {
		if _, presence := fieldPresence(data, name); presence == record.Absent {
			fix := "name a field that it has"
			if isChangeEvent(data) {
				fix = "it is a change event, so " + unwrapFix
			}
			return refuse(record.MissingField, key, fmt.Sprintf("%s names %s, which the %s does not have", key, connect.Quote(name), side), fix).at(name)
		}
	}
	return Verdict{}
}

// knownItems returns a list's items, or none if it is unknown.
func knownItems(list connect.Value) []string {
	if list.Unknown {
		return nil
	}
	return list.Items()
}

// listsTopic tells whether a list of topics certainly lacks a topic (Absent), has it, or may.
func listsTopic(list connect.Value, topic record.Topic) record.Presence {
	switch {
	case list.Empty():
		return record.Absent
	case list.Unknown || topic.Kind != record.ExactTopic:
		return record.Possible
	case slices.Contains(list.Items(), topic.Name):
		return record.Present
	}
	return record.Absent
}

// refuseNull is the verdict on a tombstone of a sink whose behavior.on.null.values is "fail".
func refuseNull(c *connect.Component, fix string) Verdict {
	return refuse(record.NullData, onNullValuesKey, "the value is null, and "+showsKey(c, onNullValuesKey), fix)
}

// isUnassigned tells whether a transform gave the record a topic that the sink certainly does not consume.
func isUnassigned(c *connect.Component, consumed, routed record.Topic) bool {
	topics, regex := c.Config.Get(connect.TopicsKey), c.Config.Get(connect.TopicsRegexKey)
	switch {
	case consumed == routed || routed.Kind == record.UnknownTopic || topics.Unknown || regex.Unknown:
		return false
	case routed.Kind == record.PatternTopic:
		return regex.Empty() && !slices.ContainsFunc(topics.Items(), func(topic string) bool { return Matches(routed.Name, topic) })
	}
	return !slices.Contains(topics.Items(), routed.Name) && (regex.Empty() || !Matches(regex.Text, routed.Name))
}
