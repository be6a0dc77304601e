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
	for i := range 500 {
		configs = append(configs, fileSource(i), fileSink(i))
	}
	ours := check(b, build(b), func(write func(name, text string)) {
		for _, config := range configs {
			write(config.asJSON())
		}
	}, len(configs))
	compare(b, row{work: "1,000 FileStream connectors", peer: "a warm worker's validate endpoint", goal: 0.1}, 3, ours, worker{cluster.Start(b), configs})
}

// fileSource and fileSink are validated without a connection.
func fileSource(i int) config {
	return parseConfig(i, `name=lines-#
connector.class=org.apache.kafka.connect.file.FileStreamSourceConnector
file=/var/log/till-#.log
topic=till-#.lines
transforms=wrap
transforms.wrap.type=org.apache.kafka.connect.transforms.HoistField$Value
transforms.wrap.field=line`)
}

func fileSink(i int) config {
	return parseConfig(i, `name=copy-#
connector.class=org.apache.kafka.connect.file.FileStreamSinkConnector
file=/var/backup/till-#.log
topics=till-#.lines
transforms=unwrap
transforms.unwrap.type=org.apache.kafka.connect.transforms.ExtractField$Value
transforms.unwrap.field=line`)
}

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
