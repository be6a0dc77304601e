package endpoint

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// receiveSnowflake refuses nothing: the sink keeps any value in a VARIANT column, or sets it aside.
func receiveSnowflake(connector *connect.Connector) *Sink {
	c := connector.Component
	tables := c.Get("snowflake.topic2table.map")
	return &Sink{Put: func(_ record.Topic, r *record.Record) Verdict {
		if r.Value.Value == nil && c.Get(onNullValuesKey).Is("ignore") {
			return Verdict{Discarded: true}
		}
		topic := exactName(r.Topic)
		table, mapped := mappedName(knownItems(tables), topic)
		// Any other name gets a hash, and the map may hold patterns.
		if !mapped && tables.Empty() && !strings.ContainsAny(topic, ".-") {
			table = topic
		}
		return Verdict{Destination: destination("table", table)}
	}}
}

// checkSnowflake follows the connector's config validators.
func checkSnowflake(c settingsCheck) {
	const method, schematization, tables = "snowflake.ingestion.method", "snowflake.enable.schematization", "snowflake.topic2table.map"
	converter := c.Get(connect.ValueConverterKey)
	isOpaque := converter.Filled() && (strings.Contains(converter.Text, "StringConverter") || strings.Contains(converter.Text, "ByteArrayConverter"))
	switch {
	case !c.Get(schematization).True():
	case c.Get(method).Is("snowpipe"):
		c.assumingDefault(method).clash(schematization, method, failsAtStart, "set the method to snowpipe_streaming")
	case isOpaque:
		c.clash(schematization, connect.ValueConverterKey, failsAtStart, "use a converter that gives fields")
	}
	if c.Get(method).Is("snowpipe_streaming") {
		c.needs(method, failsAtStart, "snowflake.role.name")
		if strings.HasPrefix(converter.Text, "com.snowflake.kafka.connector.records.") {
			c.clash(connect.ValueConverterKey, method, failsAtStart, "Snowflake's own converters are for snowpipe, so use Kafka's or Confluent's")
		}
	}
	checkTopicMap(c, tables)
	for _, pair := range knownItems(c.Get(tables)) {
		if pair != "" && !strings.Contains(pair, ":") && !strings.Contains(c.Get(tables).Text, `"`) {
			c.conflict(tables+" has "+connect.Quote(pair)+", which is not topic:table, so "+failsAtStart+"; write it as a pair", tables)
			return
		}
	}
}
