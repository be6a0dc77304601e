//go:build jvm

package peers

import (
	"testing"
	"time"

	"github.com/connectlint/connectlint/analyzer/parallel"
	"github.com/connectlint/connectlint/cmd/connectlint/internal/cluster"
)

func BenchmarkWorker(b *testing.B) {
	var configs []config
	for i := range 1000 {
		configs = append(configs, parseConfig(i, debeziumSink))
	}
	ours := check(b, build(b), func(write func(name, text string)) {
		for _, config := range configs {
			write(config.asJSON())
		}
	}, len(configs))
	compare(b, row{work: "1,000 JDBC sinks", peer: "a warm worker's validate endpoint", goal: 0.1}, 3, ours, worker{cluster.Start(b), configs})
}

// debeziumSink is validated without a connection.
const debeziumSink = `name=sink-#
connector.class=io.debezium.connector.jdbc.JdbcSinkConnector
connection.url=jdbc:postgresql://127.0.0.1:1/sales
connection.username=loader
connection.password=${env:WAREHOUSE_PASSWORD}
topics=store#.sales.invoices
insert.mode=upsert
primary.key.mode=record_key
transforms=trim
transforms.trim.type=org.apache.kafka.connect.transforms.ReplaceField$Value
transforms.trim.exclude=card_number`

type worker struct {
	*cluster.Cluster
	configs []config
}

func (w worker) warmUp(b *testing.B) float64 {
	w.run(b)
	return 0
}

// run keeps a request in flight for each processor.
func (w worker) run(b *testing.B) time.Duration {
	answers := parallel.Map(w.configs, func(c config) map[string][]string { return w.Validate(b, c["connector.class"], c) })
	for i, objections := range answers {
		if len(objections) > 0 {
			b.Fatalf("the worker refuses %s: %v", w.configs[i]["name"], objections)
		}
	}
	return 0
}
