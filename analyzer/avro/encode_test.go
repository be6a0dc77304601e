package avro

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/record"
)

func TestEncodeRows(t *testing.T) {
	schema := must(Parse(`{"type":"record","name":"Order","fields":[{"name":"id","type":"int"},
		{"name":"at","type":["null",{"type":"long","logicalType":"timestamp-micros"}]},
		{"name":"lines","default":[],"type":{"type":"array","items":["null",{"type":"record","name":"Line","fields":[{"name":"sku","type":"string"}]}]}}]}`))
	for row, want := range map[string]string{
		`{"id":1}`:                                       "{id=1, at=null, lines=[]}",
		`{"id":1,"at":"1970-01-01T00:00:01Z"}`:           "{id=1, at=1000000, lines=[]}",
		`{"id":1,"at":{"long":5},"lines":[{"sku":"a"}]}`: "{id=1, at=5, lines=[{sku=a}]}",
		`{}`:                                `field "id" is missing`,
		`{"id":"1"}`:                        `field "id" is text that does not fit the Avro schema's int`,
		`{"id":3000000000}`:                 `field "id" is a number that does not fit`,
		`{"id":1,"idd":2}`:                  `field "idd" is not in the Avro schema of Order`,
		`{"id":1,"lines":[null,{"sku":5}]}`: `field "lines[1].sku" is a number`,
	} {
		var parsed any
		must(0, json.Unmarshal([]byte(row), &parsed))
		datum, err := schema.Encode(ordered(parsed))
		got := ""
		if err != nil {
			got = err.Error()
		} else if value, _, err := NewReader(schema, schema).Read(datum); err == nil {
			got = record.Text(schema.Plain(value))
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s gave %s, want %s", row, got, want)
		}
	}
}
