package analyzer

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/connectlint/connectlint/analyzer/report"
)

// BenchmarkDryRun reads a thousand JSON lines, and describes each after every stage.
func BenchmarkDryRun(b *testing.B) {
	files := fstest.MapFS{
		"a.sample.jsonl": {Data: bytes.Repeat([]byte(`{"id":1,"qty":"2","email":"ada@example.com","price":12.5}`+"\n"), 1000)},
		"a.properties": {Data: []byte(`name=a
connector.class=org.apache.kafka.connect.file.FileStreamSinkConnector
topics=orders
value.converter=org.apache.kafka.connect.json.JsonConverter
value.converter.schemas.enable=false
transforms=cast,mask
transforms.cast.type=org.apache.kafka.connect.transforms.Cast$Value
transforms.cast.spec=qty:int32
transforms.mask.type=org.apache.kafka.connect.transforms.MaskField$Value
transforms.mask.fields=email`)},
	}
	b.ReportAllocs()
	for b.Loop() {
		run, err := NewDryRun(files, RunOptions{})
		if err != nil {
			b.Fatal(err)
		}
		if status, err := run.Records(func(*report.RunRecord) error { return nil }); err != nil || status.Counts[report.Delivered] != 1000 {
			b.Fatal(status, err)
		}
	}
}
