package sample

import (
	"encoding/binary"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/connectlint/connectlint/analyzer/avro"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/discover"
)

const (
	plainSource    = "connector.class=com.example.OwnSourceConnector\ntopic=t"
	debeziumSource = "connector.class=io.debezium.connector.mysql.MySqlConnector\ntopic.prefix=p"
	envelopedSink  = "connector.class=com.example.OwnSinkConnector\ntopics=t\nvalue.converter=" + jsonConverter
)

func connectorOf(config string) *connect.Connector {
	files := fstest.MapFS{"c.properties": {Data: []byte("name=c\n" + config)}}
	return discover.Read(files, []string{"c.properties"}, nil).Connectors[0]
}

// valuesOf returns what a source emits as JSON, or the error.
func valuesOf(c *connect.Connector, name, content string) string {
	var text []byte
	file := File{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }}
	err := NewFeed(c, NewSchemas(&convert.Schemas{}, nil)).Read(file, func(input *Input) (err error) {
		text, err = convert.AppendJSON(text, input.Emitted.Value)
		return err
	})
	if err != nil {
		return err.Error()
	}
	return string(text)
}

func container(schema string, datums ...string) string {
	const sync = "0123456789abcdef"
	file := avro.AppendBytes(avro.AppendBytes(avro.AppendLong([]byte(avro.ContainerMagic), 1), "avro.schema"), schema)
	file = binary.AppendVarint(append(append(file, 0), sync...), int64(len(datums)))
	return string(avro.AppendBytes(file, strings.Join(datums, ""))) + sync
}

var samples = []struct{ name, content, want string }{
	{"a.json", `[{"a":1},` + "\n" + `{"a":2}]`, `{"a":1}{"a":2}`},
	{"a.json", "\ufeff" + `{"a":1}{"a":2}`, `{"a":1}{"a":2}`},
	{"a.jsonl", "[1]\r\n\r\nnull\r\n", `[1]null`},
	{"stdin", ` {"(topic)":"x","a":1}`, `{"a":1}`},
	{"a.json", `{"schema":{"type":"int8"},"payload":1}`, `1`},
	{"a.csv", "a\n007\n8\n", `{"a":"007"}{"a":"8"}`},
	{"a.csv", "a\n4111111111111111\n", `{"a":"4111111111111111"}`},
	{"a.csv", "a\n1\n2.5\n", `{"a":1.0}{"a":2.5}`},
	{"a.csv", "a;b;\r\n;;\r\n1,5;TRUE;\r\n", `{"a":1.5,"b":true}`},
	{"a.csv", "sep=|\na|b\nx,y|\n", `{"a":"x,y","b":null}`},
	{"stdin", "\xff\xfea\x00\t\x00b\x00\n\x001\x00\t\x00\xe9\x00", `{"a":1,"b":"é"}`},
	{"a.csv", "a:string,b:date,c:json\n1,1970-01-03,[1]\n", `{"a":"1","b":2,"c":[1]}`},
	{"a.csv", "a\n'=1\n", `{"a":"=1"}`},
	{"a.avro", container(`{"type":"record","name":"R","fields":[{"name":"a","type":"int"}]}`, "\x02", "\x04"), `{"a":1}{"a":2}`},

	{"a.json", "", "a.json holds no records"},
	{"a.json", "[{\"a\":1},\n{\"a\":\n,}]", "a.json:3: not valid JSON"},
	{"a.jsonl", "1\n\n{\"a\":", "a.jsonl:3: the JSON that starts here is cut off"},
	{"a.json", "[1,\n2", "a.json:2: the JSON that starts here is cut off"},
	{"a.json", "1\n}", "a.json:2: not valid JSON"},
	{"a.records.jsonl", "{}\n{\"valeu\":1}", `a.records.jsonl:2: "valeu" is no part`},
	{"a.records.jsonl", `{"value_base64":"!"}`, `a.records.jsonl:1: "value_base64" is not base64`},
	{"a.csv", "a\n\n1,2\n", "a.csv:3: this row has 2 cells"},
	{"a.csv", "sep=,\na\n\"x\n", "a.csv:3: not valid CSV"},
	{"a.csv", "a\n\xe9\n", "a.csv:2: this is not UTF-8"},
	{"a.csv", "a\n1.23457E+15\n", `a.csv:2: column "a": "1.23457E+15" looks like a long number`},
	{"a.csv", "a:date\n01/02/2024\n", `a.csv:2: column "a": "01/02/2024" is not written like 2024-01-15`},
	{"a.csv", "a\n" + strings.Repeat("1\n", lookaheadRows) + "007\n", `a.csv:1002: column "a": "007" is not int64`},
	{"a.avro", container(`"string"`, "\x7e"), "a.avro: record 1:"},
}

func TestSamples(t *testing.T) {
	c := connectorOf(plainSource)
	for _, sample := range samples {
		got := valuesOf(c, sample.name, sample.content)
		if isError := strings.HasPrefix(sample.want, sample.name); got != sample.want && (!isError || !strings.HasPrefix(got, sample.want)) {
			t.Errorf("%s %.60q:\ngot  %s\nwant %s", sample.name, sample.content, got, sample.want)
		}
	}
}

func TestRecordSizeLimit(t *testing.T) {
	for name, start := range map[string]string{"a.json": `"`, "a.csv": "a\n"} {
		if got := valuesOf(connectorOf(plainSource), name, start+strings.Repeat("x", MaxRecordSize+1)); !strings.Contains(got, "limit of 16 MB") {
			t.Errorf("%s: %.100s", name, got)
		}
	}
}

// FuzzSamples wants no panic, and the same answer twice.
func FuzzSamples(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.name, sample.content)
	}
	f.Add("a.json", `{"op":"u","before":{"id":1},"after":{"id":1.5,"b":[{"c":null}]},"source":{"table":"t","pos":1}}`)
	f.Add("a.json", `{"type":"UPDATE","table":"t","data":[{"id":"1"}],"old":[{"id":"2"}],"pkNames":["id"],"mysqlType":{"id":"int"}}`)
	f.Add("a.json", `{"type":"delete","database":"d","table":"t","data":{"id":1}}`)
	f.Add("a.csv", "(op),(key),a:decimal(2),b:time\nd,1,1.5,10:00\n")
	connectors := []*connect.Connector{connectorOf(plainSource), connectorOf(debeziumSource), connectorOf(envelopedSink)}
	f.Fuzz(func(t *testing.T, name, content string) {
		for _, c := range connectors {
			if first, second := valuesOf(c, name, content), valuesOf(c, name, content); first != second {
				t.Errorf("first %s, then %s", first, second)
			}
		}
	})
}
