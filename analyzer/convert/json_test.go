package convert

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/record"
)

func TestJSONConverterFollowsItsVersion(t *testing.T) {
	const nullWithDefault = `{"schema":{"type":"int8","optional":true,"default":5},"payload":null}`
	for _, test := range []struct {
		before, since       catalog.Version
		setting, text, then string
	}{
		{"3.4", "3.5", "replace.null.with.default=false", nullWithDefault, "5 <nil>"},
		{"3.5", "3.6", "schemas.enable=false", "007", "refused 7"},
		{"4.1", "4.2", `schema.content={"type":"int8"}`, "7", "refused 7"},
	} {
		var results []string
		for _, version := range []catalog.Version{test.before, test.since} {
			converter, err := kafkaConverter(version, "json.Json", test.setting)
			if err != nil {
				t.Fatal(err)
			}
			data, err := converter.Read("t", []byte(test.text))
			if err != nil {
				data.Value = "refused"
			}
			results = append(results, fmt.Sprint(data.Value))
		}
		if got := strings.Join(results, " "); got != test.then {
			t.Errorf("with %s, %s and %s give %s; want %s", test.setting, test.before, test.since, got, test.then)
		}
	}
}

func TestJSONConverterTellsABadSettingFromAnUnknownOne(t *testing.T) {
	if _, err := kafkaConverter("", "json.Json", "schemas.enable=${X}"); !errors.Is(err, record.ErrUnknown) {
		t.Errorf("a placeholder gives %v", err)
	}
	_, err := kafkaConverter("", "json.Json", "schemas.enable=no")
	if fault, threw := errors.AsType[*record.Fault](err); !threw || fault.Cause != record.BadConfig || fault.Key != "schemas.enable" {
		t.Errorf("a bad value gives %v", err)
	}
}

func TestJSONFaultsNameTheCauseAndQuoteNothing(t *testing.T) {
	converter := mustConverter(t, "json.Json")
	for text, want := range map[string]string{
		"secret":                     "look like plain text",
		"\x00\x00\x00\x00\x07secret": "look like the registry's wire format with schema id 7",
		"Obj\x01secret":              "look like an Avro container file",
		"\x1f\x8bsecret":             "look like gzip",
		"\xffsecret":                 "look like binary data",
		"":                           "the message is empty",
		`{"a":secret}`:               "malformed at byte 6 of 12",
		`{"a":"secret"}`:             "set schemas.enable to false",
		strings.Repeat("[", 5000):    "more than 1000 levels",
		`{"schema":{"type":"struct","fields":[{"field":"a","type":"struct","fields":[{"field":"b","type":"bytes"}]}]},"payload":{"a":{"b":"secret"}}}`: "a.b: the schema says bytes",
	} {
		_, err := converter.Read("t", []byte(text))
		fault, threw := errors.AsType[*record.Fault](err)
		if !threw || !strings.Contains(fault.Field+": "+fault.Error(), want) || strings.Contains(fault.Error(), "secret") {
			t.Errorf("%.40q gives %v; want %q", text, err, want)
		}
	}
}

func TestRepeatedSchemaIsOnePointer(t *testing.T) {
	converter := mustConverter(t, "json.Json")
	schemas := map[*record.Schema]bool{}
	for _, name := range []string{"a", "a", "b", "a", "b"} {
		data, err := converter.Read("t", []byte(`{"schema":{"type":"int8","name":"`+name+`"},"payload":1}`))
		if schemas[data.Schema] = true; err != nil || data.Schema.Name != name {
			t.Fatalf("got %+v, %v", data.Schema, err)
		}
	}
	if len(schemas) != 2 {
		t.Errorf("got %d schemas; want 2", len(schemas))
	}
}

// FuzzKafkaConverters checks that whatever any converter reads can be written, and as valid JSON.
func FuzzKafkaConverters(f *testing.F) {
	for _, vector := range parseConverterVectors(f, committedConverterVectors(f))[:100] {
		f.Add([]byte(vector.Bytes))
	}
	var converters []Converter
	for _, words := range probedConverters {
		converters = append(converters, mustConverter(f, words))
	}
	f.Fuzz(func(t *testing.T, bytes []byte) {
		for _, reader := range converters {
			data, err := reader.Read("t", bytes)
			if err != nil {
				continue
			}
			for _, writer := range converters {
				written, _ := writer.Write("t", data)
				if _, isJSON := writer.(*jsonConverter); isJSON && written != nil && !json.Valid(written) {
					t.Errorf("%q is written as %q", bytes, written)
				}
			}
		}
	})
}

func TestStringsReadTheSameAtEveryOffset(t *testing.T) {
	for written, want := range map[string]string{
		`\"`: `"`, `\\`: `\`, `\n`: "\n", "é": "é", "\x7f": "\x7f", "😀": "😀", `\ud83d\ude00`: "😀",
		`\ud83d`: "\ufffd", `\ude00\ud83d`: "\ufffd\ufffd", `\ud83d \ude00`: "\ufffd \ufffd", `\ud83d\ud83d\ude00\ude00`: "\ufffd😀\ufffd",
	} {
		for offset := range 18 {
			before, after := strings.Repeat("!", offset), strings.Repeat("#", 17-offset)
			if got, err := ParseJSON([]byte(`"` + before + written + after + `"`)); got != before+want+after {
				t.Errorf("%s at %d reads as %q, %v", written, offset, got, err)
			}
			if _, err := ParseJSON([]byte(`"` + before + "\x1f" + after + `"`)); err == nil {
				t.Errorf("a control character at %d is read", offset)
			}
		}
	}
}
