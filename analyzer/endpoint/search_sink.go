package endpoint

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// searchSink follows the DataConverter and task of Confluent's Elasticsearch sink. Aiven's OpenSearch sink is a fork of it.
type searchSink struct {
	*connect.Component
	nulls connect.Value
	// index returns a topic's index, or "" if it is unknown.
	index func(topic string) string
}

func newSearchSink(c *connect.Component) *searchSink {
	return &searchSink{Component: c, nulls: c.Get(onNullValuesKey), index: indexNameOf}
}

func indexNameOf(topic string) string {
	name := strings.ToLower(topic)
	if strings.IndexAny(name, "-_") == 0 {
		return name[1:]
	}
	return name
}

// deletes is nil when made-up ids defeat it, since checkSearchIDs reports that.
func (s *searchSink) deletes() *connect.Setting {
	if s.Get("key.ignore").True() {
		return nil
	}
	return askedBy(s.nulls, "delete")
}

// heeds tells whether the sink certainly uses a topic's keys or schemas, given the two settings that can ignore them.
func (s *searchSink) heeds(everywhere, byTopic string, topic record.Topic) bool {
	return s.Get(everywhere).False() && listsTopic(s.Get(byTopic), topic) == record.Absent
}

func (s *searchSink) put(_ record.Topic, r *record.Record) Verdict {
	if r.Value.Value == nil && (s.nulls.Is("ignore") || s.nulls.Is("delete") && r.Key.Value == nil) {
		return Verdict{Discarded: true}
	}
	drops := s.Get("drop.invalid.message")
	switch verdict := s.convert(r); {
	case verdict.Fault != nil && drops.False():
		return verdict
	case verdict.Fault != nil:
		return verdict.swallowed(drops.True())
	}
	if verdict := s.judgeDocument(r); verdict.Fault != nil {
		return verdict
	}
	return Verdict{Deleted: !s.nulls.Is("ignore", "fail") && record.MayBeNull(r.Value.Value), Destination: destination("index", s.index(exactName(r.Topic)))}
}

// convert finds what drop.invalid.message covers.
func (s *searchSink) convert(r *record.Record) Verdict {
	if r.Value.Value == nil && s.nulls.Is("fail") {
		assumeDefault(s.Component, onNullValuesKey, r)
		return refuseNull(s.Component, `set it to "delete" or "ignore"`)
	}
	if r.Value.Value == nil && !s.nulls.Is("delete") || !s.heeds("key.ignore", "topic.key.ignore", r.Topic) {
		return Verdict{}
	}
	switch kind := dataType(r.Key); {
	case r.Key.Value == nil || r.Key.Value == "":
		return refuse(record.NullData, "key.ignore", "the key is the document's id, and the record has none", "make one with ValueToKey and ExtractField$Key, or set key.ignore=true")
	case kind == record.UnknownType, kind == record.String, record.Int8 <= kind && kind <= record.Int64:
		return Verdict{}
	}
	return refuse(record.BadData, "key.ignore", "the key is "+typeInWords(r.Key)+", and a document's id must be a string or an integer", "take one field with ExtractField$Key, or set key.ignore=true")
}

// judgeDocument finds what the mapping or the server refuses.
func (s *searchSink) judgeDocument(r *record.Record) Verdict {
	if r.Value.Value == nil {
		return Verdict{}
	}
	if s.Get("behavior.on.malformed.documents").Is("fail") {
		if hasNoFields(r.Value) {
			return refuse(record.NoFields, "", "the value is "+typeInWords(r.Value)+", and a document must be a JSON object", fieldsFix)
		}
		if id, presence := fieldPresence(r.Value, "_id"); presence == record.Present && id.Value != nil {
			return refuse(record.BadData, "", `the value has a field "_id", which a document may not hold`, "rename or drop it with ReplaceField").at("_id")
		}
	}
	if r.Value.Schema == nil && s.heeds("schema.ignore", "topic.schema.ignore", r.Topic) {
		r.Assume("the index has no mapping yet")
		return refuse(record.NoSchema, "schema.ignore", "the value has no schema to build a mapping from", "set schema.ignore=true")
	}
	return Verdict{}
}

// checkSearchIDs finds what cannot work once each record has an id of its own. method is the key that asks for upserts.
func checkSearchIDs(c settingsCheck, method string) {
	const why = ", so ids are made from the offset and never match an earlier document: "
	switch {
	case !c.Get("key.ignore").True():
	case c.Get(onNullValuesKey).Is("delete"):
		c.noEffect(c.shows(onNullValuesKey)+" while "+c.shows("key.ignore")+why+"nothing is deleted; set key.ignore=false", onNullValuesKey, "key.ignore")
	case c.Get(method).Is("upsert"):
		c.noEffect(c.shows(method)+" while "+c.shows("key.ignore")+why+"nothing is updated; set key.ignore=false", method, "key.ignore")
	}
}
