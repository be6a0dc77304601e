package peers

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// In these, # stands for the pipeline's number.
const (
	mysqlSource = `name=source-#
connector.class=io.debezium.connector.mysql.MySqlConnector
database.hostname=store#.db.example
database.user=replicator
database.password=${env:STORE_PASSWORD}
database.server.id=7#
topic.prefix=store#
table.include.list=sales.invoices_#
schema.history.internal.kafka.bootstrap.servers=kafka.example:9092
schema.history.internal.kafka.topic=history.store#
include.schema.changes=false
transforms=row
transforms.row.type=io.debezium.transforms.ExtractNewRecordState`
	jdbcSource = `name=source-#
connector.class=io.confluent.connect.jdbc.JdbcSourceConnector
connection.url=jdbc:postgresql://store#.db.example/sales
connection.user=reader
connection.password=${env:STORE_PASSWORD}
mode=timestamp
timestamp.column.name=changed_at
table.whitelist=invoices_#
topic.prefix=store#.sales.
transforms=key
transforms.key.type=org.apache.kafka.connect.transforms.ValueToKey
transforms.key.fields=id`
	jdbcSink = `name=sink-#
connector.class=io.confluent.connect.jdbc.JdbcSinkConnector
connection.url=jdbc:postgresql://warehouse.db.example/sales
connection.user=loader
connection.password=${env:WAREHOUSE_PASSWORD}
insert.mode=upsert
pk.mode=record_key
delete.enabled=true
table.name.format=invoices_#`
	searchSink = `name=sink-#
connector.class=io.confluent.connect.elasticsearch.ElasticsearchSinkConnector
connection.url=https://search.example:9200
behavior.on.null.values=delete
errors.tolerance=all
transforms=id
transforms.id.type=org.apache.kafka.connect.transforms.ExtractField$Key
transforms.id.field=id`
	converters = `
key.converter=org.apache.kafka.connect.json.JsonConverter
value.converter=org.apache.kafka.connect.json.JsonConverter`
)

// subscriptions include patterns with a literal prefix, with none, and with a choice.
var subscriptions = []string{
	`topics=store#.sales.invoices_#`, `topics.regex=store#\..+`, `topics=store#.sales.invoices_#`,
	`topics.regex=\w+\.sales\.invoices_#`, `topics=store#.sales.invoices_#`, `topics.regex=(store|outlet)#\.sales\..*`, `topics=store#.sales.invoices_#`,
}

// pipelines puts sources, and a sink for each, in one folder. Half are JSON, the rest properties and Strimzi resources.
func pipelines(connectors int) files {
	return func(write func(name, text string)) {
		for n := range connectors {
			i := n / 2
			text := []string{mysqlSource, jdbcSource}[i%2]
			if n%2 == 1 {
				text = []string{jdbcSink, jdbcSink, searchSink}[i%3] + "\n" + subscriptions[i%len(subscriptions)]
			}
			c := parseConfig(i, text)
			write([]func() (string, string){c.asJSON, c.asProperties, c.asJSON, c.asStrimzi}[(i+n%2)%4]())
		}
	}
}

type config map[string]string

func parseConfig(number int, text string) config {
	parsed := config{}
	for line := range strings.SplitSeq(numbered(text+converters, number), "\n") {
		key, value, _ := strings.Cut(line, "=")
		parsed[key] = value
	}
	return parsed
}

func numbered(text string, number int) string {
	return strings.ReplaceAll(text, "#", strconv.Itoa(number))
}

func (c config) path(extension string) string { return "deploy/connect/" + c["name"] + extension }

func (c config) asJSON() (name, text string) {
	data, _ := json.MarshalIndent(map[string]any{"name": c["name"], "config": c}, "", "  ") // Strings always encode.
	return c.path(".json"), string(data)
}

func (c config) asProperties() (name, text string) {
	return c.path(".properties"), strings.ReplaceAll(c.lines("%s=%s\n"), `\`, `\\`)
}

func (c config) asStrimzi() (name, text string) {
	rest := maps.Clone(c)
	delete(rest, "name")
	delete(rest, "connector.class")
	return c.path(".yaml"), fmt.Sprintf(`apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata:
  name: %s
  labels:
    strimzi.io/cluster: stores
spec:
  class: %s
  config:
%s`, c["name"], c["connector.class"], rest.lines("    %s: '%s'\n"))
}

func (c config) lines(format string) string {
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(c)) {
		fmt.Fprintf(&text, format, key, c[key])
	}
	return text.String()
}
