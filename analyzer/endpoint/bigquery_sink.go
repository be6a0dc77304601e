package endpoint

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// receiveBigQuery follows BigQuerySinkTask and BigQueryRecordConverter.
func receiveBigQuery(connector *connect.Connector) *Sink {
	c := connector.Component
	deletes := c.Get("deleteEnabled")
	keyed := deletes.True() || c.Get("upsertEnabled").True()
	return &Sink{Deletes: askedBy(deletes, "true"), Put: func(_ record.Topic, r *record.Record) Verdict {
		switch {
		case r.Value.Value == nil && deletes.False():
			return Verdict{Discarded: true}
		case r.Value.Value != nil && hasNoFields(r.Value):
			return refuse(record.NoFields, "", "the value is "+typeInWords(r.Value)+", and a row needs fields", fieldsFix).reported()
		case keyed && (r.Key.Value == nil || hasNoFields(r.Key)):
			return refuse(record.BadData, "kafkaKeyFieldName", "upserts and deletes need a key with fields, and the record has none", "make one with ValueToKey or HoistField$Key").reported()
		case r.Value.Value != nil && r.Value.Schema == nil && askedBy(c.Get("autoCreateTables"), "true") != nil:
			r.Assume("the table does not exist yet")
			return refuse(record.NoSchema, "autoCreateTables", "the value has no schema to create a table from", schemaFix+", or create the table and set autoCreateTables=false")
		}
		return Verdict{Deleted: !deletes.False() && record.MayBeNull(r.Value.Value), Destination: destination("table", bigQueryTable(c, exactName(r.Topic)))}
	}}
}

func bigQueryTable(c *connect.Component, topic string) string {
	dataset, tables := c.Get("defaultDataset"), c.Get("topic2TableMap")
	name, mapped := mappedName(knownItems(tables), topic)
	if !mapped && !tables.Unknown && c.Get("sanitizeTopics").False() && connect.IsLegalTopic(topic) {
		name = topic
	}
	if name == "" || !dataset.Filled() {
		return ""
	}
	return dataset.Text + "." + name
}

// checkBigQuery follows the connector's MultiPropertyValidators.
func checkBigQuery(c settingsCheck) {
	checkTopicMap(c, "topic2TableMap")
	for _, mode := range []string{"upsertEnabled", "deleteEnabled"} {
		if c.Get(mode).True() {
			c.needs(mode, isRejected, "kafkaKeyFieldName")
			if c.Get("mergeIntervalMs").Is("-1") && c.Get("mergeRecordsThreshold").Is("-1") {
				c.clash("mergeIntervalMs", "mergeRecordsThreshold", isRejected, "give one of them a limit")
			}
			break
		}
	}
	if c.Get("enableBatchLoad").Filled() {
		c.needs("enableBatchLoad", isRejected, "gcsBucketName")
	}
	const decorator = "bigQueryPartitionDecorator"
	switch c = c.assumingDefault(decorator); {
	case !c.Get(decorator).True():
	case c.Get("timestampPartitionFieldName").Filled():
		c.clash("timestampPartitionFieldName", decorator, isRejected, "set "+decorator+"=false")
	case c.changes("timePartitioningType") && c.Get("autoCreateTables").True():
		c.clash("timePartitioningType", decorator, isRejected, "set "+decorator+"=false, or partition by DAY")
	}
}
