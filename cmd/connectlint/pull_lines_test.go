package main

import (
	"bytes"
	"io"
	"reflect"
	"testing"
	"testing/fstest"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"pgregory.net/rapid"

	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/discover"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/sample"
)

func TestPulledBytesRoundTrip(t *testing.T) {
	data := rapid.OneOf(rapid.Just[[]byte](nil), rapid.SliceOf(rapid.Byte()), rapid.Map(rapid.OneOf(
		rapid.String(), rapid.StringMatching(`[ \n]?(null|true|1\.10|"\\ud800é"|\[1, 2\]|\{"a":[ \n\t]1, "a": "\(op\)"\})[ \n]?`),
	), func(text string) []byte { return append([]byte{}, text...) }))
	for _, converter := range []string{"", "JsonConverter", "StringConverter", "ByteArrayConverter", "LongConverter", "com.example.Converter"} {
		config := "connector.class=com.example.ArchiveSinkConnector\ntopics=t\n"
		if converter != "" {
			config += "key.converter=" + converter + "\nvalue.converter=" + converter
		}
		connector := discover.Read(fstest.MapFS{"c.properties": {Data: []byte(config)}}, []string{"c.properties"}, nil).Connectors[0]
		schemas := sample.NewSchemas(&convert.Schemas{}, nil)
		rapid.Check(t, func(t *rapid.T) {
			pulled := &kgo.Record{Topic: "t", Partition: 2, Offset: 7, Key: data.Draw(t, "key"), Value: data.Draw(t, "value"), Timestamp: time.UnixMilli(5)}
			for _, name := range []string{"b", "a", "b"} {
				pulled.Headers = append(pulled.Headers, kgo.RecordHeader{Key: name, Value: data.Draw(t, "header")})
			}
			line := recordLines(connector, []*kgo.Record{pulled})
			file := sample.File{Name: "c.records.jsonl", Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(line)), nil }}
			var read record.Message
			err := sample.NewFeed(connector, schemas).Read(file, func(input *sample.Input) error {
				read = input.Message
				return nil
			})
			if err != nil || !reflect.DeepEqual(read, messageOf(pulled)) {
				t.Fatalf("%q reads %s as %+v, %v", converter, line, read, err)
			}
		})
	}
}

func messageOf(r *kgo.Record) record.Message {
	message := record.Message{
		Topic: record.Exact(r.Topic), Partition: record.Known(int64(r.Partition)), Offset: record.Known(r.Offset),
		Timestamp: record.Known(r.Timestamp.UnixMilli()), Key: record.Payload{Bytes: r.Key}, Value: record.Payload{Bytes: r.Value},
	}
	for _, header := range r.Headers {
		message.Headers = append(message.Headers, record.RawHeader{Name: header.Key, Value: record.Payload{Bytes: header.Value}})
	}
	return message
}
