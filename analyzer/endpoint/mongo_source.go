package endpoint

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// mongoSourceEmits follows StartedMongoSourceTask and HeartbeatManager.
func mongoSourceEmits(connector *connect.Connector) []Probe {
	c := connector.Component
	r := record.Record{Topic: mongoTopic(c), Key: mongoData(c.Get("output.format.key")), Value: mongoData(c.Get("output.format.value"))}
	probes := []Probe{{Row, r, c.Get("collection").Setting}}
	if tombstones := c.Get(mongoTombstones); tombstones.True() && c.Get(mongoDocumentsOnly).True() {
		r.Value = record.Data{}
		probes = append(probes, Probe{Tombstone, r, tombstones.Setting})
	}
	if interval := c.Get("heartbeat.interval.ms"); exceeds(interval, 0) {
		probes = append(probes, Probe{Heartbeat, record.Record{
			Topic: exactTopic(c.Get("heartbeat.topic.name")), Key: unseen(record.Required(record.String)), Value: record.Data{Schema: record.Optional(record.Bytes)},
		}, interval.Setting})
	}
	return probes
}

const (
	mongoDocumentsOnly = "publish.full.document.only"
	mongoTombstones    = mongoDocumentsOnly + ".tombstone.on.delete"
)

var mongoDocument = &record.Schema{Type: record.StructType, Rest: record.Rest{Open: true}}

func mongoData(format connect.Value) record.Data {
	switch {
	case format.Is("json"):
		return unseen(record.Required(record.String))
	case format.Is("bson"):
		return unseen(record.Required(record.Bytes))
	case format.Is("schema"):
		return unseen(mongoDocument)
	}
	return record.Anything
}

// mongoTopic follows DefaultTopicMapper. A pipeline may rewrite the namespace that it reads.
func mongoTopic(c *connect.Component) record.Topic {
	pipeline := c.Get("pipeline")
	rewrites := pipeline.Unknown || strings.Contains(pipeline.Text, "ns") && !strings.Contains(pipeline.Text, "$match")
	if rewrites || !c.Get("topic.namespace.map").Empty() || !c.Config.Lacks("topic.mapper") {
		return unknownTopic
	}
	var parts []connect.Value
	for _, key := range []string{"topic.prefix", "database", "collection", "topic.suffix"} {
		part := c.Get(key)
		if part.Empty() && !strings.HasPrefix(key, "topic.") {
			return topicsAfter(JoinTopic(parts...), ".+")
		}
		if !part.Empty() {
			parts = append(parts, part, c.Get("topic.separator"))
		}
	}
	return exactTopic(parts[:len(parts)-1]...)
}

func checkMongoSource(c settingsCheck) {
	if c.sets("collection") && c.Get("database").Empty() {
		c.noEffect("collection has no effect without database, so every collection of the deployment is watched; set database", "collection", "database")
	}
	if stage, isObject := strings.CutPrefix(c.Get("pipeline").Text, "{"); isObject && strings.IndexAny(strings.TrimSpace(stage), `"'$`) == 0 {
		c.conflict("pipeline is one stage and not a list of stages, so "+isRejected+"; put it in square brackets", "pipeline")
	}
	if c.Get("output.format.value").Is("json") && strings.HasSuffix(c.Get(connect.ValueConverterKey).Text, "JsonConverter") && c.Get("value.converter.schemas.enable").False() && c.Config.Lacks(connect.TransformsKey) {
		c.noEffect(c.shows("output.format.value")+`, so each value is JSON text already, and JsonConverter writes it as one quoted string; use StringConverter, or set the format to "schema"`, connect.ValueConverterKey, "output.format.value")
	}
	if c.Get(mongoDocumentsOnly).False() {
		c.ignored(mongoTombstones, mongoDocumentsOnly, "set that to true")
	}
	if c.Get("output.format.value").Is("json", "bson") {
		c.ignored("output.schema.infer.value", "output.format.value", `set that to "schema"`)
		c.ignored("output.schema.value", "output.format.value", `set that to "schema"`)
	}
}

func checkMongoURI(c settingsCheck) { checkMongoAddress(c, "connection.uri") }

// checkMongoAddress follows the driver's ConnectionString. It never shows the address, which may hold a password.
func checkMongoAddress(c settingsCheck, key string) {
	address := c.Get(key)
	if !c.has(key) {
		return
	}
	text := address.Text
	for _, at := range slices.Backward(connect.Placeholders(key, text)) {
		text = text[:at.Start] + "x" + text[at.End:]
	}
	if fault := mongoAddressFault(text, address.Unknown); fault != "" {
		c.report(Conflict, address.Setting, nil, "%s %s", key, fault)
	}
}

func mongoAddressFault(address string, partial bool) string {
	scheme, rest, _ := strings.Cut(address, "://")
	authority, _, _ := strings.Cut(rest, "/")
	authority, _, _ = strings.Cut(authority, "?")
	at := strings.LastIndexByte(authority, '@')
	user, hosts := authority[:max(at, 0)], authority[at+1:]
	_, port, _ := strings.Cut(hosts, ":")
	switch isSRV := scheme == "mongodb+srv"; {
	case !isSRV && scheme != "mongodb":
		if !partial && strings.ContainsAny(address, ":.") {
			return `does not start with "mongodb://" or "mongodb+srv://", so the driver refuses it; add the scheme`
		}
	case strings.Contains(user, "@") || strings.Count(user, ":") > 1:
		return `has an unescaped "@" or ":" in its user or password, so the driver refuses it; write them as %40 and %3A`
	case isSRV && strings.Contains(hosts, ","):
		return "is an SRV address with several hosts, so the driver refuses it; name one host, or use mongodb://"
	case isSRV && port != "" && strings.Trim(port, "0123456789") == "":
		return "is an SRV address with a port, so the driver refuses it; remove the port, or use mongodb://"
	}
	return ""
}
