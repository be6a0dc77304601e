package endpoint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

func receiveElasticsearch(connector *connect.Connector) *Sink {
	s := newSearchSink(connector.Component)
	s.index = func(topic string) string { return elasticsearchIndex(s.Component, topic) }
	return &Sink{Deletes: s.deletes(), Put: func(consumed record.Topic, r *record.Record) Verdict {
		// AsyncOffsetTracker looks the record's topic up among the assigned ones.
		if isUnassigned(s.Component, consumed, r.Topic) && s.Get("flush.synchronously").False() && holdsSince(s.Component, asyncFlushSince(s.Component), r) {
			return refuse(record.BadData, connect.TransformsKey, "a transform renames the topic, and "+showsKey(s.Component, "flush.synchronously"), "set flush.synchronously=true")
		}
		return s.put(consumed, r)
	}}
}

// asyncFlushSince returns the first version in which flush.synchronously is false for this config.
func asyncFlushSince(c *connect.Component) catalog.Version {
	key := c.Plugin.Key("flush.synchronously")
	if c.Config.Lacks(key.Name) {
		return key.FormerDefaults[0].Before
	}
	return key.Since
}

func elasticsearchIndex(c *connect.Component, topic string) string {
	switch mapping, dataset := c.Get("topic.to.external.resource.mapping"), c.Get("data.stream.dataset"); {
	case !mapping.Empty():
		name, _ := mappedName(knownItems(mapping), topic)
		return name
	case !dataset.Empty():
		kind, namespace := c.Get("data.stream.type"), fillTopic(c.Get("data.stream.namespace"), strings.ToLower(topic))
		if dataset.Unknown || kind.Unknown || namespace == "" {
			return ""
		}
		return strings.ToLower(kind.Text) + "-" + dataset.Text + "-" + namespace
	}
	return indexNameOf(topic)
}

// checkElasticsearch follows the connector's Validator.
func checkElasticsearch(c settingsCheck) {
	checkElasticsearchAccess(c)
	checkElasticsearchBuffers(c.since("11.0"))
	if !checkDataStream(c) {
		checkSearchIDs(c, "write.method")
	}
	for _, keys := range [][2]string{{"topic.key.ignore", "key.ignore"}, {"topic.schema.ignore", "schema.ignore"}} {
		if c.Get(keys[0]).Filled() && c.Get(keys[1]).True() {
			c.since("11.0").clash(keys[0], keys[1], isRejected, "remove one of them")
		}
	}
	const usage, mapping = "external.resource.usage", "topic.to.external.resource.mapping"
	if c.changes(usage) {
		c.needs(usage, isRejected, mapping)
	} else if c.Get(mapping).Filled() && c.Get(usage).Is("disabled") {
		c.clash(mapping, usage, isRejected, "say in "+usage+" what the names are")
	}
}

func checkElasticsearchAccess(c settingsCheck) {
	c.together("kerberos.user.principal", "kerberos.keytab.path", isRejected)
	c = c.since("11.0")
	c.together("connection.username", "connection.password", isRejected)
	if c.Get("kerberos.user.principal").Filled() && c.has("connection.username") {
		c.clash("kerberos.user.principal", "connection.username", isRejected, "log in one way only")
	}
	if c.Get("proxy.username").Filled() {
		c.needs("proxy.username", isRejected, "proxy.host", "proxy.password")
	}
	const protocol = "elastic.security.protocol"
	first := slices.IndexFunc(c.Config.Settings, func(s *connect.Setting) bool { return strings.HasPrefix(s.Key, "elastic.https.") && !s.Conditional })
	switch {
	case first >= 0 && c.Get(protocol).Is("plaintext"):
		key := c.Config.Settings[first].Key
		c.conflict(fmt.Sprintf("%s is set while %s, so %s; set %s=SSL", connect.Quote(key), c.shows(protocol), isRejected, protocol), key, protocol)
	case c.Get(protocol).Is("ssl") && !c.Config.Partial && c.Config.WithPrefix("elastic.https.") == nil:
		c.conflict(c.shows(protocol)+" with no elastic.https.ssl.* key, so "+isRejected+"; name a truststore, or remove it and use an https URL", protocol)
	}
}

func checkElasticsearchBuffers(c settingsCheck) {
	if timeout, known := c.Get("flush.timeout.ms").Int(); known && exceeds(c.Get("linger.ms"), timeout) {
		c.clash("linger.ms", "flush.timeout.ms", isRejected, "keep linger.ms within the timeout")
	}
	buffered, knowsBuffered := c.Get("max.buffered.records").Int()
	requests, knowsRequests := c.Get("max.in.flight.requests").Int()
	if knowsBuffered && knowsRequests && requests > 0 && exceeds(c.Get("batch.size"), buffered/requests) {
		c.conflict(fmt.Sprintf("%s, less than batch.size times max.in.flight.requests (%s times %d), so %s; raise it, or lower them",
			c.shows("max.buffered.records"), c.Get("batch.size").Text, requests, isRejected), "max.buffered.records", "batch.size", "max.in.flight.requests")
	}
}

// checkDataStream tells whether the sink writes to a data stream.
func checkDataStream(c settingsCheck) bool {
	const kind, dataset, timestamp = "data.stream.type", "data.stream.dataset", "data.stream.timestamp.field"
	isStream := c.changes(kind)
	switch {
	case isStream && c.Get(dataset).Empty():
		c.needs(kind, isRejected, dataset)
	case isStream && c.Get("write.method").Is("upsert"):
		c.clash("write.method", kind, isRejected, "a data stream only appends, so use insert")
	case isStream && c.Get(onNullValuesKey).Is("delete"):
		c.clash(onNullValuesKey, kind, isRejected, "a data stream only appends, so use ignore")
	case c.Get(kind).Is("none") && c.Get(dataset).Filled():
		c.clash(dataset, kind, isRejected, "set both or neither")
	case c.Get(kind).Is("none") && c.Get(timestamp).Filled() && c.Get("external.resource.usage").Is("disabled"):
		c.clash(timestamp, kind, isRejected, "remove it, or write to a data stream")
	}
	return isStream
}
