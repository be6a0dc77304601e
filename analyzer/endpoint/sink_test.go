package endpoint_test

import (
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/record"
)

func startSink(class, pairs string) *endpoint.Sink {
	settings := []connect.Setting{{Key: "name", Value: "sink"}, {Key: "topics", Value: "Shop.orders"}, {Key: "connector.class", Value: class}}
	for _, pair := range strings.Fields(pairs) {
		key, value, _ := strings.Cut(pair, "=")
		settings = append(settings, connect.Setting{Key: key, Value: value})
	}
	node := &document.Node{Span: document.Span{File: &document.File{Path: "sink.properties"}}}
	connector := connect.Resolve(connect.Definition{Node: node, Config: connect.NewConfig(settings, false)}, nil)
	return endpoint.Of(connector).Receives(connector)
}

// TestSinksAcceptTheUnknown also checks where each sink writes, and what it does with a tombstone.
func TestSinksAcceptTheUnknown(t *testing.T) {
	deleted, discarded := [2]bool{true, false}, [2]bool{false, true}
	for _, c := range []struct {
		class, settings, destination string
		tombstone                    [2]bool
	}{
		{"io.confluent.connect.jdbc.JdbcSinkConnector", "table.name.format=k_${topic} pk.mode=record_key delete.enabled=true", `table "k_Shop.orders"`, deleted},
		{"io.aiven.connect.jdbc.JdbcSinkConnector", "topics.to.tables.mapping=Shop.orders:sales pk.mode=record_key delete.enabled=true", `table "sales"`, deleted},
		{"io.debezium.connector.jdbc.JdbcSinkConnector", "", `table "Shop_orders"`, discarded},
		{"io.confluent.connect.s3.S3SinkConnector", "s3.bucket.name=lake behavior.on.null.values=ignore", `path "s3://lake/topics/Shop.orders"`, discarded},
		{"io.confluent.connect.elasticsearch.ElasticsearchSinkConnector", "behavior.on.null.values=delete", `index "shop.orders"`, deleted},
		{"io.aiven.kafka.connect.opensearch.OpensearchSinkConnector", "", `index "shop.orders"`, discarded},
		{"com.mongodb.kafka.connect.MongoSinkConnector", "database=mart delete.on.null.values=true", `collection "mart.Shop.orders"`, deleted},
		{"com.snowflake.kafka.connector.SnowflakeSinkConnector", "snowflake.topic2table.map=Shop.orders:SALES behavior.on.null.values=ignore", `table "SALES"`, discarded},
		{"com.wepay.kafka.connect.bigquery.BigQuerySinkConnector", "defaultDataset=mart topic2TableMap=Shop.orders:sales", `table "mart.sales"`, discarded},
		{"org.apache.iceberg.connect.IcebergSinkConnector", "iceberg.tables=mart.sales", `table "mart.sales"`, discarded},
	} {
		t.Run(c.class, func(t *testing.T) {
			sink := startSink(c.class, c.settings)
			r := record.Record{Topic: record.Exact("Shop.orders"), Key: record.Anything, Value: record.Anything}
			if got := sink.Put(r.Topic, &r); got.Fault != nil || got.Destination != c.destination {
				t.Errorf("a row gives %+v", got)
			}
			r.Value = record.Data{}
			if got := sink.Put(r.Topic, &r); got.Fault != nil || [2]bool{got.Deleted, got.Discarded} != c.tombstone {
				t.Errorf("a tombstone gives %+v", got)
			}
		})
	}
}
