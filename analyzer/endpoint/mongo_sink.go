package endpoint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

const (
	mongoSinkPackage  = "com.mongodb.kafka.connect.sink."
	mongoIDStrategies = mongoSinkPackage + "processor.id.strategy."
	mongoIDStrategy   = "document.id.strategy"
	mongoDeletes      = "delete.on.null.values"
	mongoHandler      = "change.data.capture.handler"
)

// mongoSink follows MongoProcessedSinkRecordData and WriteModelStrategyHelper.
type mongoSink struct{ *connect.Component }

// hasTopicOverrides tells whether any setting may differ for a topic.
func hasTopicOverrides(c *connect.Component) bool {
	return c.Config.Partial || slices.ContainsFunc(c.Config.Settings, func(s *connect.Setting) bool { return strings.HasPrefix(s.Key, "topic.override.") })
}

func receiveMongo(connector *connect.Connector) *Sink {
	s := mongoSink{connector.Component}
	if hasTopicOverrides(s.Component) {
		return &Sink{Put: func(record.Topic, *record.Record) Verdict { return Verdict{Deleted: true} }}
	}
	sink := &Sink{Put: s.put}
	if s.Get(mongoHandler).Empty() {
		sink.Deletes = askedBy(s.Get(mongoDeletes), "true")
	}
	return sink
}

func (s mongoSink) put(_ record.Topic, r *record.Record) Verdict {
	verdict := s.judge(r)
	if verdict.Fault == nil {
		deleted := !s.Get(mongoHandler).Empty() || !s.Get(mongoDeletes).False() && record.MayBeNull(r.Value.Value)
		return Verdict{Deleted: deleted, Destination: destination("collection", s.namespace(exactName(r.Topic)))}
	}
	// The sink applies the tolerance itself, with or without a reporter.
	tolerance := s.Config.Get("mongo.errors.tolerance")
	if tolerance.Setting == nil {
		tolerance = s.Config.Get(connect.ToleranceKey)
	}
	if !tolerance.Is("", "none") {
		return verdict.swallowed(!tolerance.Unknown)
	}
	return verdict
}

func (s mongoSink) judge(r *record.Record) Verdict {
	switch {
	case r.Value.Value != nil && isNoDocument(r.Value):
		return refuse(record.NoFields, "", "the value is "+typeInWords(r.Value)+", which cannot be a document", fieldsFix)
	case !s.Get(mongoHandler).Empty():
		return s.judgeChange(r)
	case r.Value.Value == nil && s.Get(mongoDeletes).False() && holdsSince(s.Component, "2.0", r):
		return refuse(record.NullData, mongoDeletes, "the value is null, and "+showsKey(s.Component, mongoDeletes), "set it to true with an id from the key, or "+dropTombstonesFix)
	case s.Get(mongoIDStrategy).Is(mongoIDStrategies+"ProvidedInKeyStrategy") && s.Config.Lacks("post.processor.chain"):
		return s.judgeProvidedID(r)
	}
	return Verdict{}
}

// judgeChange follows the handlers, which tell the operation from one field.
func (s mongoSink) judgeChange(r *record.Record) Verdict {
	var field string
	switch handler, _ := strings.CutPrefix(s.Get(mongoHandler).Text, mongoSinkPackage+"cdc."); {
	case strings.HasPrefix(handler, "debezium."):
		field = "op"
	case handler == "mongodb.ChangeStreamHandler":
		field = "operationType"
	default:
		return Verdict{}
	}
	_, presence := fieldPresence(r.Value, field)
	_, ddl := fieldPresence(r.Value, "ddl")
	isUnwrapped := r.Value.Schema != nil && strings.HasSuffix(r.Value.Schema.Name, ".Value")
	if r.Value.Value == nil || presence == record.Present || ddl == record.Present || presence == record.Possible && !isUnwrapped {
		return Verdict{}
	}
	if presence == record.Possible {
		r.Assume("no column is called " + connect.Quote(field))
	}
	return refuse(record.MissingField, mongoHandler, "the handler reads whole change events, and the value has no "+connect.Quote(field),
		"give it its own source's events with no unwrap, or remove the handler").at(field)
}

// isNoDocument follows SinkConverter, which parses a string or bytes.
func isNoDocument(data record.Data) bool {
	return hasNoFields(data) && dataType(data) != record.String && dataType(data) != record.Bytes
}

func (s mongoSink) judgeProvidedID(r *record.Record) Verdict {
	_, inKey := fieldPresence(r.Key, "_id")
	_, inValue := fieldPresence(r.Value, "_id")
	overwrites := s.Get("document.id.strategy.overwrite.existing")
	if r.Value.Value == nil || r.Key.Value != nil && inKey != record.Absent && !isNoDocument(r.Key) || inValue == record.Present && !overwrites.True() {
		return Verdict{}
	}
	if inValue == record.Possible && !overwrites.True() {
		r.Assume(`the value has no "_id"`)
	}
	return refuse(record.MissingField, mongoIDStrategy, `ProvidedInKeyStrategy needs "_id" in the key, which has none`, "rename the key's field to _id, or use FullKeyStrategy").at("_id")
}

func (s mongoSink) namespace(topic string) string {
	database, collection := s.Get("database"), s.Get("collection")
	name := cmp.Or(collection.Text, topic)
	if !database.Filled() || collection.Unknown || name == "" || !s.Config.Lacks("namespace.mapper") {
		return ""
	}
	return database.Text + "." + name
}

// checkMongoSink follows MongoSinkTopicConfig.
func checkMongoSink(c settingsCheck) {
	strategy := c.Get(mongoIDStrategy)
	name, isOwn := strings.CutPrefix(strategy.Text, mongoIDStrategies)
	if strategy.Unknown || !isOwn || hasTopicOverrides(c.Component) {
		return
	}
	fromKey := slices.Contains([]string{"FullKeyStrategy", "PartialKeyStrategy", "ProvidedInKeyStrategy"}, name)
	if c.Get(mongoDeletes).True() && !fromKey && c.Config.Lacks("delete.writemodel.strategy") {
		c.conflict(c.shows(mongoDeletes)+" while ids come from "+connect.Quote(name)+", so "+isRejected+
			"; set "+mongoIDStrategy+" to FullKeyStrategy, PartialKeyStrategy or ProvidedInKeyStrategy", mongoDeletes, mongoIDStrategy)
	}
	if side, partial := map[string]string{"PartialKeyStrategy": "key", "PartialValueStrategy": "value"}[name]; partial && c.Get(side+".projection.type").Is("", "none") {
		own := mongoIDStrategy + ".partial." + side + ".projection."
		c.needs(mongoIDStrategy, failsAtStart, own+"type")
	}
	const writeModel = "writemodel.strategy"
	if model := c.Get(writeModel).Text; name == "BsonOidStrategy" && strings.HasPrefix(model, mongoSinkPackage) && strings.Contains(model, "BusinessKey") && c.Get(mongoHandler).Empty() {
		c.unproved = true // The value may bring its own _id.
		c.conflict(writeModel+` takes the business key from a document in "_id", while ids come from "BsonOidStrategy", so `+sinkFailsOnPut+
			"; set "+mongoIDStrategy+" to PartialValueStrategy or PartialKeyStrategy", writeModel, mongoIDStrategy)
	}
}
