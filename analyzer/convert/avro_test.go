package convert

import (
	"testing"

	"github.com/connectlint/connectlint/analyzer/avro"
	"github.com/connectlint/connectlint/analyzer/record"
)

func TestRowBecomesConnectData(t *testing.T) {
	schema, err := avro.Parse(`{"type":"record","name":"Order","fields":[{"name":"id","type":"long"},
		{"name":"total","type":{"type":"bytes","logicalType":"decimal","precision":9,"scale":2}},
		{"name":"day","type":{"type":"int","logicalType":"date"}},
		{"name":"note","type":["null","string"]},{"name":"count","type":"int","default":3}]}`)
	if err != nil {
		t.Fatal(err)
	}
	row := &record.Map{}
	for name, cell := range map[string]string{"id": "7", "total": "-19.9", "day": "1970-01-03", "note": "", "count": ""} {
		row.Put(name, cell)
	}
	datum, err := schema.EncodeCells(row)
	if err != nil {
		t.Fatal(err)
	}
	data, err := NewAvroMapping(schema).Read(datum)
	if got, want := record.Text(data.Value), "Struct{id=7,total=-19.90,day=Sat Jan 03 00:00:00 UTC 1970,count=3}"; got != want || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
