package convert

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

const converterVectorsFile = "../../testdata/conformance/converters.jsonl.gz"

// converterVector is a line from ConverterVectors.java. Data is empty if reading throws.
type converterVector struct {
	Reader, Writer []string
	Bytes, Written latin1
	Data, Schema   string
	Valid, Refused bool
}

type latin1 []byte

func (l *latin1) UnmarshalText(text []byte) error {
	bytes, err := charmap.ISO8859_1.NewEncoder().Bytes(text)
	*l = append(latin1{}, bytes...)
	return err
}

// kafkaConverter takes a class within org.apache.kafka.connect, and then its settings.
func kafkaConverter(version catalog.Version, words ...string) (Converter, error) {
	var settings []connect.Setting
	for _, word := range words[1:] {
		key, value, _ := strings.Cut(word, "=")
		settings = append(settings, connect.Setting{Key: key, Value: value, Unknown: value == "${X}"})
	}
	plugin := catalog.Find(catalog.Converter, "org.apache.kafka.connect."+words[0]+"Converter")
	return New(&connect.Component{Config: connect.NewConfig(settings, false), Plugin: plugin, Versions: connect.Versions{Oldest: version, Newest: version}}, nil)
}

// converterPool reuses converters, so that their caches are tested too.
type converterPool map[string]Converter

func (p converterPool) get(words []string) (converter Converter, err error) {
	key := strings.Join(words, " ")
	if p[key] == nil {
		p[key], err = kafkaConverter("", words...)
	}
	return p[key], err
}

func committedConverterVectors(t testing.TB) []byte {
	packed, err := os.ReadFile(converterVectorsFile)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	lines, err := io.ReadAll(reader)
	if err != nil || len(lines) == 0 {
		t.Fatalf("read %d bytes: %v", len(lines), err)
	}
	return lines
}

func parseConverterVectors(t testing.TB, lines []byte) (vectors []converterVector) {
	for line := range bytes.Lines(lines) {
		var vector converterVector
		if err := json.Unmarshal(line, &vector); err != nil {
			t.Fatal(err)
		}
		vectors = append(vectors, vector)
	}
	return vectors
}

func TestConvertersAgreeWithKafka(t *testing.T) {
	checkConverterVectors(t, committedConverterVectors(t))
}

func checkConverterVectors(t *testing.T, lines []byte) {
	pool := converterPool{}
	var previous *record.Schema
	for i, vector := range parseConverterVectors(t, lines) {
		data, err := vector.read(pool)
		got := ""
		if err == nil {
			got = describeData(data.Schema) + " " + describeData(data.Value)
		}
		if got != vector.Data || errors.Is(err, record.ErrUnknown) {
			t.Errorf("line %d: %.300s reads %.500q\n got %.900s (%v)\nwant %.900s", i+1, vector.Reader, vector.Bytes, got, err, vector.Data)
		}
		if vector.Data == "" {
			continue
		}
		data.Schema, previous = map[string]*record.Schema{"own": data.Schema, "previous": previous}[vector.Schema], data.Schema
		if problem := vector.checkWrite(pool, data); problem != "" && got == vector.Data {
			t.Errorf("line %d: %.500s beside %.200s: %s", i+1, describeData(data.Value), describeData(data.Schema), problem)
		}
	}
}

func (v converterVector) read(pool converterPool) (record.Data, error) {
	reader, err := pool.get(v.Reader)
	if err != nil {
		return record.Data{}, err
	}
	return reader.Read("t", v.Bytes)
}

func (v converterVector) checkWrite(pool converterPool, data record.Data) string {
	if err := record.Validate(data.Schema, data.Value); (err == nil) != v.Valid {
		return fmt.Sprintf("validation gives %v, unlike Kafka's", err)
	}
	if v.Writer == nil {
		return ""
	}
	writer, err := pool.get(v.Writer)
	if err != nil {
		return err.Error()
	}
	written, err := writer.Write("t", data)
	if (err != nil) != v.Refused || !bytes.Equal(written, v.Written) || (written == nil) != (v.Written == nil) {
		return fmt.Sprintf("%s writes\n got %.600q (%v)\nwant %.600q (refused: %t)", v.Writer, written, err, v.Written, v.Refused)
	}
	return ""
}

// describeData is ConverterVectors.describe.
func describeData(value any) string {
	switch value := value.(type) {
	case nil, bool:
		return record.Text(value)
	case string:
		return "'" + value + "'"
	case []byte:
		return fmt.Sprintf("bytes(%x)", value)
	case record.Instant:
		return fmt.Sprintf("Date(%d %s)", value, value)
	case *record.Schema:
		return describeSchema(value)
	case *record.Struct:
		return "struct" + describeData(value.Values)
	case *record.Map:
		var parts []any
		for _, entry := range value.Ordered() {
			parts = append(parts, entry.Key, entry.Value)
		}
		return "map" + describeData(parts)
	case []any:
		parts := make([]string, len(value))
		for i, part := range value {
			parts[i] = describeData(part)
		}
		return "(" + strings.Join(parts, " ") + ")"
	}
	return record.KindOf(value) + "(" + record.Text(value) + ")"
}

func describeSchema(schema *record.Schema) string {
	if schema == nil {
		return "null"
	}
	var version any
	if schema.Version != nil {
		version = *schema.Version
	}
	var parameters []any
	for _, parameter := range schema.Parameters {
		parameters = append(parameters, []any{parameter.Name, parameter.Value})
	}
	inner := map[record.Type][]any{record.MapType: {schema.Key, schema.Value}, record.ArrayType: {schema.Value}}[schema.Type]
	for _, field := range schema.Fields {
		inner = append(inner, field.Name, field.Schema)
	}
	return schema.Type.String() + describeData([]any{schema.Optional, schema.Name, version, schema.Doc, schema.Default, parameters, inner})
}
