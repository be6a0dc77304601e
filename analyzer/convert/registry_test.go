package convert

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/connectlint/connectlint/analyzer/avro"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/record"
)

const (
	avroClass       = "io.confluent.connect.avro.AvroConverter"
	jsonSchemaClass = "io.confluent.connect.json.JsonSchemaConverter"
	protobufClass   = "io.confluent.connect.protobuf.ProtobufConverter"
)

// confluentConverter takes settings as key=value.
func confluentConverter(t testing.TB, class string, schemas *Schemas, settings ...string) Converter {
	t.Helper()
	node := &document.Node{Span: document.Span{File: &document.File{Path: "test.json"}}}
	list := []connect.Setting{{Key: "value.converter", Value: class}}
	for _, setting := range append(settings, "schema.registry.url=http://registry.invalid") {
		key, text, _ := strings.Cut(setting, "=")
		list = append(list, connect.Setting{Key: "value.converter." + key, Value: text})
	}
	converter, err := New(connect.Resolve(connect.Definition{Node: node, Config: connect.NewConfig(list, false)}, nil).ValueConverter, schemas)
	if err != nil {
		t.Fatal(err)
	}
	return converter
}

func folderOf(files map[string]string) *Schemas {
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return SchemasIn(folder, "schemas")
}

// wantOutcome takes the data as text, or "fails: " or "unknown: " and part of the message.
func wantOutcome(t *testing.T, data record.Data, err error, want string) {
	t.Helper()
	kind, part, _ := strings.Cut(want, ": ")
	_, threw := errors.AsType[*record.Fault](err)
	switch {
	case err == nil && record.Text(data.Value) == want:
	case (threw && kind == "fails" || errors.Is(err, record.ErrUnknown) && kind == "unknown") && strings.Contains(err.Error(), part):
	default:
		t.Errorf("got %s, %v\nwant %s", record.Text(data.Value), err, want)
	}
}

func avroRecord(fields string) string {
	return `{"type":"record","name":"a.R","fields":[` + fields + `]}`
}

var testSchemas = map[string]string{
	"1.avsc": "\ufeff" + avroRecord(`{"name":"company","type":"string"}`),
	"2.avsc": avroRecord(`{"name":"company","type":"string"},{"name":"employeeNum","type":"int"}`),
	"3.avsc": `{"type":"record","name":"U","fields":[{"name":"u","type":["null","int",{"type":"enum","name":"n.E","symbols":["A"]}]}]}`,
	"4.avsc": `"bytes"`,
	"5.avsc": `{"type":"record","name":"Link","fields":[{"name":"next","type":["null","Link"]}]}`,
	"6.avsc": `{"type":"array","items":{"type":"record","name":"T","fields":[{"name":"at","type":{"type":"int","logicalType":"time-millis"}}]}}`,
	"7.avsc": `{"type":"array","items":{"type":"record","name":"Empty","fields":[]}}`,
	"8.avsc": `{"type":"record","name":"F","fields":[{"name":"day","type":"int","logicalType":"date"},{"name":"s","type":"string","default":null}]}`,
	"9.json": `{"type":"object","required":["id"],"additionalProperties":false,"properties":{"id":{"type":"integer","minimum":1},
		"to":{"$ref":"#/definitions/to"},"mail":{"type":["null","string"],"format":"email"},"u":{"oneOf":[{"type":"string"},{"type":"number"}]}},
		"definitions":{"to":{"type":"object","properties":{"city":{"type":"string"}}}}}`,
}

func framed(id byte, body string) string { return "\x00\x00\x00\x00" + string(id) + body }

func TestRegistryConvertersRead(t *testing.T) {
	const validating = "json.fail.invalid.schema=true"
	for i, test := range []struct{ class, setting, bytes, want string }{
		{avroClass, "", framed(1, "\x02x"), "Struct{company=x}"},
		{avroClass, "", framed(1, "\x02xmore"), "Struct{company=x}"},
		{avroClass, "avro.fail.on.trailing.data=true", framed(1, "\x02xmore"), "fails: more bytes follow"},
		{avroClass, "use.latest.version=true", framed(1, "\x02x"), `fails: field "employeeNum" is missing`},
		{avroClass, "", framed(2, "\x02x"), `fails: field "employeeNum" runs past the end`},
		{avroClass, "", framed(3, "\x04\x00"), "Struct{u=Struct{E=A}}"},
		{avroClass, "enhanced.avro.schema.support=true", framed(3, "\x04\x00"), "Struct{u=Struct{n.E=A}}"},
		{avroClass, "", framed(5, "\x00"), "unknown: contains itself"},
		{avroClass, "", framed(6, "\x04\x02\x01\x00"), `fails: field "[1].at" is a time`},
		{avroClass, "", framed(7, "\xfe\xff\xff\xff\x07"), "unknown: far more values than bytes"},
		{avroClass, "", framed(8, "\x02\x02x"), "Struct{day=1,s=x}"},
		{avroClass, "", framed(9, "{}"), "fails: schema 9 says that the bytes are JSON Schema"},
		{avroClass, "", framed(42, ""), "unknown: add 42.avsc"},
		{avroClass, "", `{"company":"x"}`, "fails: the bytes look like JSON"},
		{avroClass, "", "", "fails: an empty message"},
		{avroClass, "", "\x01" + strings.Repeat("g", 20), "unknown: GUID"},
		{jsonSchemaClass, "", framed(9, `{"id":0,"u":1.5,"extra":1}`), "Struct{id=0,u=Struct{io.confluent.connect.json.OneOf.field.1=1.5}}"},
		{jsonSchemaClass, "", framed(9, `{"id":null}`), `fails: field "id" is null`},
		{jsonSchemaClass, "", framed(9, `{"id":1,"to":{}}`), "fails: use.optional.for.nonrequired"},
		{jsonSchemaClass, "use.optional.for.nonrequired=true", framed(9, `{"id":1,"to":{}}`), "Struct{id=1,to=Struct{}}"},
		{jsonSchemaClass, "", framed(9, `{"id"`), "fails: not valid JSON"},
		{jsonSchemaClass, validating, framed(9, `{"id":1,"to":{"city":"x"},"u":"y"}`), "Struct{id=1,to=Struct{city=x},u=Struct{io.confluent.connect.json.OneOf.field.0=y}}"},
		{jsonSchemaClass, validating, framed(9, `{"id":0}`), `fails: field "id" does not meet "minimum"`},
		{jsonSchemaClass, validating, framed(9, `{}`), `fails: field "id" is missing`},
		{jsonSchemaClass, validating, framed(9, `{"id":1,"extra":1}`), `fails: "additionalProperties"`},
		{jsonSchemaClass, validating, framed(9, `{"id":1,"to":{"city":5}}`), `fails: field "to.city" does not meet "type"`},
		{jsonSchemaClass, validating, framed(9, `{"id":1,"mail":"x"}`), "unknown: format"},
		{protobufClass, "", framed(42, "\x00\x08\x01"), "unknown: only the framing"},
		{protobufClass, "", framed(42, "\x06\x02"), "fails: path to a message type"},
		{protobufClass, "", framed(1, "\x00"), "fails: the bytes are Avro"},
		{protobufClass, "", "hello", "fails: plain text"},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			data, err := confluentConverter(t, test.class, folderOf(testSchemas), test.setting).Read("t", []byte(test.bytes))
			wantOutcome(t, data, err, test.want)
		})
	}
}

func TestEvolutionNamesFieldAndFix(t *testing.T) {
	wantOutcome(t, record.Data{}, CheckEvolution(testSchemas["1.avsc"], testSchemas["2.avsc"]), `fails: field "employeeNum" is missing`)
	wantOutcome(t, record.Data{}, CheckEvolution(testSchemas["1.avsc"], testSchemas["2.avsc"]), `fails: ["null", "int"], "default": null`)
	wantOutcome(t, record.Data{}, CheckEvolution(testSchemas["2.avsc"], testSchemas["1.avsc"]), "null")
}

func TestUsedListsOnlyWhatWasRead(t *testing.T) {
	schemas := folderOf(testSchemas)
	converter := confluentConverter(t, avroClass, schemas)
	data, _ := converter.Read("t", []byte(framed(4, "raw")))
	bytes, err := converter.Write("t", data)
	if used := schemas.Used(); len(used) != 1 || used[0].Name() != "4.avsc" || err != nil || string(bytes[idFrameSize:]) != "raw" {
		t.Errorf("used %v, wrote %q, %v", used, bytes, err)
	}
}

// everyType is in JsonConverter's envelope. The schema of "after" repeats that of "before".
const everyType = `{"schema":{"type":"struct","name":"shop.Envelope","version":2,"doc":"d","fields":[
{"field":"before","type":"struct","name":"shop.Value","optional":true,"fields":[{"field":"id","type":"int16"}]},
{"field":"after","type":"struct","name":"shop.Value","optional":true,"fields":[{"field":"id","type":"int16"}]},
{"field":"nameless","type":"struct","fields":[{"field":"tiny","type":"int8","default":1},{"field":"f","type":"float"}]},
{"field":"note","type":"string","optional":true,"default":"none","name":"io.debezium.data.Json","parameters":{"a":"b"}},
{"field":"total","type":"bytes","name":"org.apache.kafka.connect.data.Decimal","version":1,"parameters":{"scale":"2"},"default":"AQ=="},
{"field":"day","type":"int32","name":"org.apache.kafka.connect.data.Date","version":1,"optional":true},
{"field":"at","type":"int64","name":"org.apache.kafka.connect.data.Timestamp","version":1,"default":0},
{"field":"list","type":"array","items":{"type":"boolean","optional":true}},
{"field":"map","type":"map","keys":{"type":"string"},"values":{"type":"double"}}]},
"payload":{"before":null,"after":{"id":7},"nameless":{"tiny":-3,"f":0.5},"note":"é","total":"/zg=","day":2,"at":5,"list":[true,null],"map":{"k":1.5}}}`

func enveloped(t *testing.T, text string) record.Data {
	t.Helper()
	data, err := confluentConverter(t, "org.apache.kafka.connect.json.JsonConverter", nil).Read("t", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRegistryConvertersReadWhatTheyWrite(t *testing.T) {
	schemaless, _ := ParseJSON([]byte(`{"a":[1,null,{"b":"c"}],"d":1.5,"e":true}`))
	numberKeys := enveloped(t, `{"schema":{"type":"map","keys":{"type":"int32"},"values":{"type":"bytes"}},"payload":[[1,"AQ=="]]}`)
	union, _ := confluentConverter(t, avroClass, folderOf(testSchemas)).Read("t", []byte(framed(3, "\x02\x06")))
	for class, samples := range map[string][]record.Data{
		avroClass:       {enveloped(t, everyType), {Value: schemaless}, numberKeys, {Schema: record.Optional(record.String), Value: "key"}, union},
		jsonSchemaClass: {enveloped(t, everyType)},
	} {
		converter := confluentConverter(t, class, nil)
		for _, data := range samples {
			bytes, err := converter.Write("t", data)
			back, readErr := converter.Read("t", bytes)
			sameSchema := back.Schema.Equal(data.Schema) || data.Schema == union.Schema // An enum comes back as a string.
			sameValue := record.Equal(back.Value, data.Value) || record.Text(back.Value) == record.Text(data.Value)
			if err != nil || readErr != nil || !sameSchema || !sameValue {
				t.Errorf("%s gave %s for %s; same schema: %t; %v, %v", class, record.Text(back.Value), record.Text(data.Value), sameSchema, err, readErr)
			}
		}
	}
}

func TestAvroNames(t *testing.T) {
	data := enveloped(t, `{"schema":{"type":"struct","fields":[{"field":"é","type":"int8"},{"field":"1 a-é~","type":"int8"}]},"payload":{"é":1,"1 a-é~":2}}`)
	strict, scrubbing := confluentConverter(t, avroClass, nil), confluentConverter(t, avroClass, nil, "scrub.invalid.names=true")
	_, err := strict.Write("t", data)
	wantOutcome(t, record.Data{}, err, `fails: field "1 a-é~" has a name that Avro refuses`)
	_, err = strict.WriteProbe(data)
	wantOutcome(t, record.Data{}, err, "fails: scrub.invalid.names")

	bytes, _ := scrubbing.Write("t", data)
	back, err := scrubbing.Read("t", bytes)
	wantOutcome(t, back, err, "Struct{_C3_A9=1,x1_a__C3_A9_7E=2}")

	data.Schema.Fields[1].Maybe = true
	if _, err := strict.WriteProbe(data); err != nil {
		t.Errorf("a field that may not exist gave %v", err)
	}
}

func TestRegistryProbes(t *testing.T) {
	row := &record.Schema{Type: record.StructType, Name: "shop.Value", Rest: record.Rest{Open: true}}
	data := record.Data{Schema: row, Value: record.NewStruct(row)}
	for _, class := range []string{avroClass, jsonSchemaClass, protobufClass} {
		converter := confluentConverter(t, class, nil)
		payload, _ := converter.WriteProbe(data)
		if back, err := converter.ReadProbe(payload); back != data || err != nil {
			t.Errorf("%s changed a probe: %v", class, err)
		}
		for format, fails := range map[record.Format]bool{record.BareJSON: true, record.PlainText: true, record.RawBytes: false, record.UnknownFormat: false} {
			if _, err := converter.ReadProbe(record.Payload{Format: format, Data: data}); (err != nil) != fails {
				t.Errorf("%s on %s gave %v", class, format, err)
			}
		}
	}
}

// FuzzRegistryConverters also sends what was read back, and encodes it as a sample's row.
func FuzzRegistryConverters(f *testing.F) {
	for _, schema := range testSchemas {
		f.Add(schema, []byte("\x02\x02x\x00"))
		f.Add(schema, []byte(`{"id":1,"company":"x","u":{"int":1}}`))
	}
	f.Add(anythingSchema, make([]byte, 9))
	f.Fuzz(func(t *testing.T, schema string, body []byte) {
		for name, class := range map[string]string{"1.avsc": avroClass, "1.json": jsonSchemaClass, "1.proto": protobufClass} {
			converter := confluentConverter(t, class, folderOf(map[string]string{name: schema}), "json.fail.invalid.schema=true")
			data, err := converter.Read("t", []byte(framed(1, string(body))))
			if err == nil {
				_, err = converter.Write("t", data)
			}
			if _, threw := errors.AsType[*record.Fault](err); err != nil && threw == errors.Is(err, record.ErrUnknown) {
				t.Errorf("%v must be a fault or unknown", err)
			}
		}
		parsed, err := avro.Parse(schema)
		if row, notJSON := ParseJSON(body); err == nil && notJSON == nil {
			if datum, misfit := parsed.Encode(row); misfit == nil {
				if _, rest, err := avro.NewReader(parsed, parsed).Read(datum); len(rest) > 0 || err != nil && !errors.Is(err, record.ErrUnknown) {
					t.Errorf("an encoded row does not decode: %v", err)
				}
			}
		}
	})
}
