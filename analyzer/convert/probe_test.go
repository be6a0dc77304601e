package convert

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/record"
)

var probedConverters = []string{
	"json.Json", "json.Json schemas.enable=false", "json.Json replace.null.with.default=false decimal.format=numeric",
	"json.Json schemas.enable=false replace.null.with.default=false decimal.format=numeric",
	`json.Json schema.content={"type":"struct","optional":true,"fields":[{"field":"f0","type":"int8","optional":true}]}`,
	"storage.String", "storage.String converter.encoding=UTF-16", "storage.SimpleHeader", "converters.ByteArray",
	"converters.Boolean", "converters.Short", "converters.Integer", "converters.Long", "converters.Float", "converters.Double",
}

func mustConverter(t testing.TB, words string) Converter {
	converter, err := kafkaConverter("", strings.Fields(words)...)
	if err != nil {
		t.Fatal(err)
	}
	return converter
}

// TestProbeNeverContradictsARecord hides parts of real data, and sends both across a topic
// between every pair of converters.
func TestProbeNeverContradictsARecord(t *testing.T) {
	pool, hider := converterPool{}, hider{rand.New(rand.NewPCG(1, 2))}
	var converters []Converter
	for _, words := range probedConverters {
		converters = append(converters, mustConverter(t, words))
	}
	for _, vector := range parseConverterVectors(t, committedConverterVectors(t)) {
		data, err := vector.read(pool)
		if err != nil || len(vector.Bytes) > 900 || strings.Contains(vector.Data, "Infinity") || strings.Contains(vector.Data, "NaN") {
			continue // Probes take a float to be finite.
		}
		probe := hider.data(data)
		for w, writer := range converters {
			bytes, err := writer.Write("t", data)
			payload, probeErr := writer.WriteProbe(probe)
			if err != nil {
				continue
			}
			if probeErr != nil || payload.IsNull() && bytes != nil {
				t.Errorf("%s writes %s, but for %s gives %+v, %v", probedConverters[w], vector.Data, record.Text(probe.Value), payload, probeErr)
				continue
			}
			for r, reader := range converters {
				if problem := contradiction(reader, bytes, payload); problem != "" {
					t.Errorf("%s then %s: %s, which is %s", probedConverters[w], probedConverters[r], record.Text(probe.Value), vector.Data+": "+problem)
				}
			}
		}
	}
}

func contradiction(reader Converter, bytes []byte, payload record.Payload) string {
	want, err := reader.Read("t", bytes)
	if err != nil || payload.IsNull() {
		return ""
	}
	got, err := reader.ReadProbe(payload)
	unknown, _ := got.Value.(*record.Unknown)
	_, readsJSON := reader.(*jsonConverter)
	switch {
	case err != nil && readsJSON && strings.HasSuffix(string(payload.Format), "number"):
		return "" // By chance it spells JSON; see probeAsJSON.
	case err != nil:
		return err.Error()
	case (got.Schema == nil) != (want.Schema == nil) && (unknown == nil || !unknown.MaybeSchemaless), !admits(got.Value, want.Value):
		return "the probe reads as " + describeData(got.Schema) + record.Text(got.Value) + ", the record as " + describeData(want.Schema) + describeData(want.Value)
	}
	return ""
}

// admits tells whether a value is one of those that a probe's stands for.
func admits(probe, value any) bool {
	switch probe := probe.(type) {
	case *record.Unknown:
		t := record.TypeOf(value)
		return value == nil && !probe.NotNull || value != nil && (probe.Type == t || probe.Type == record.UnknownType || t == record.UnknownType)
	case []any:
		list, isList := value.([]any)
		return isList && slices.EqualFunc(probe, list, admits)
	case *record.Struct:
		row, isStruct := value.(*record.Struct)
		return isStruct && row.Schema.Name == probe.Schema.Name && admits(withFieldsAsEntries(probe), withFieldsAsEntries(row))
	case *record.Map:
		object, isMap := value.(*record.Map)
		return isMap && admitsEntries(probe, object)
	}
	return record.Equal(probe, value)
}

func withFieldsAsEntries(row *record.Struct) *record.Map {
	object := &record.Map{Rest: row.Schema.Rest}
	for i, field := range row.Schema.Fields {
		object.Entries = append(object.Entries, record.Entry{Key: field.Name, Value: row.Values[i], Maybe: field.Maybe})
	}
	return object
}

func admitsEntries(probe, object *record.Map) bool {
	found := 0
	for _, entry := range probe.Entries {
		i := slices.IndexFunc(object.Entries, func(other record.Entry) bool { return record.Equal(entry.Key, other.Key) })
		if i < 0 && !entry.Maybe || i >= 0 && !admits(entry.Value, object.Entries[i].Value) {
			return false
		}
		found += min(i+1, 1)
	}
	return probe.Rest.Open || found == len(object.Entries)
}

// hider makes a probe of real data.
type hider struct{ *rand.Rand }

func (h hider) data(data record.Data) record.Data {
	if h.IntN(20) == 0 {
		return record.Anything
	}
	data.Schema, data.Value = h.value(data.Schema, data.Value)
	return data
}

func (h hider) value(schema *record.Schema, value any) (*record.Schema, any) {
	switch h.IntN(8) {
	case 0:
		if schema != nil {
			schema = record.AnySchema
		}
		return schema, &record.Unknown{}
	case 1, 2:
		if schema != nil {
			return schema, &record.Unknown{Type: schema.Type, NotNull: value != nil}
		}
		return nil, &record.Unknown{Type: record.TypeOf(value), NotNull: value != nil}
	}
	if row, isStruct := value.(*record.Struct); isStruct {
		row = h.row(row)
		return row.Schema, row
	}
	if object, isMap := value.(*record.Map); isMap && schema == nil {
		hidden := &record.Map{Rest: record.Rest{Open: h.IntN(2) == 0}}
		for _, entry := range object.Entries {
			if _, entry.Value = h.value(nil, entry.Value); !hidden.Rest.Open || h.IntN(2) == 0 {
				hidden.Entries = append(hidden.Entries, entry)
			}
		}
		return nil, hidden
	}
	return schema, value
}

func (h hider) row(row *record.Struct) *record.Struct {
	hidden := &record.Struct{Schema: new(*row.Schema)}
	hidden.Schema.Fields, hidden.Schema.Rest.Open = nil, h.IntN(2) == 0
	for i, field := range row.Schema.Fields {
		if schema, value := h.value(field.Schema, row.Values[i]); !hidden.Schema.Rest.Open || h.IntN(2) == 0 {
			hidden.Schema.Fields = append(hidden.Schema.Fields, record.Field{Name: field.Name, Schema: schema, Maybe: h.IntN(4) == 0})
			hidden.Values = append(hidden.Values, value)
		}
	}
	if h.IntN(4) == 0 {
		hidden.Schema.Fields = append(hidden.Schema.Fields, record.Field{Name: "ghost", Schema: record.Required(record.Int8), Maybe: true})
		hidden.Values = append(hidden.Values, nil)
	}
	return hidden
}

func TestProbeKeepsWhatIsKnown(t *testing.T) {
	schema := &record.Schema{Type: record.StructType, Optional: true, Name: "Row", Rest: record.Rest{Open: true}, Fields: []record.Field{{Name: "ssn", Schema: record.Required(record.Bytes)}}}
	row := record.Data{Schema: schema, Value: &record.Struct{Schema: schema, Values: []any{&record.Unknown{Type: record.Bytes, NotNull: true, Column: "ssn"}}}}
	text := record.Data{Schema: record.Required(record.String), Value: &record.Unknown{Type: record.String, NotNull: true}}
	const on, off = "json.Json", "json.Json schemas.enable=false"
	for _, test := range []struct {
		payload      record.Payload
		reader, want string
	}{
		{record.Payload{Format: record.BareJSON, Data: row}, off, "{ssn=?}"},
		{record.Payload{Format: record.BareJSON, Data: row}, on, "wrong format"},
		{record.Payload{Format: record.BareJSON, Data: record.Data{Schema: schema}}, on, "wrong format"},
		{record.Payload{Format: record.BareJSON, Data: record.Data{Schema: schema}}, "storage.String", "?"},
		{record.Payload{Format: record.EnvelopedJSON, Data: row}, on, "Struct{ssn=?}"},
		{record.Payload{Format: record.EnvelopedJSON, Data: row}, off, "{schema={}, payload={ssn=?}}"},
		{record.Payload{Format: record.EnvelopedJSON, Data: row}, "converters.Long", "wrong format"},
		{record.Payload{Format: record.PlainText, Data: row}, off, "wrong format"},
		{record.Payload{Format: record.PlainText, Data: text}, on, "?"},
		{record.Payload{Format: record.Avro, Data: row}, off, "wrong format"},
		{record.Payload{Format: record.JSONSchema, Data: row}, on, "wrong format"},
		{record.Payload{Format: record.Protobuf, Data: row}, "converters.Integer", "wrong format"},
		{record.Payload{Format: record.Avro, Data: row}, "converters.ByteArray", "?"},
		{record.Payload{Format: record.UnknownFormat}, on, "Struct{}"},
		{record.Payload{Format: record.UnknownFormat}, off, "{}"},
	} {
		data, err := mustConverter(t, test.reader).ReadProbe(test.payload)
		got := record.Text(data.Value)
		if fault, threw := errors.AsType[*record.Fault](err); threw && fault.Cause == record.WrongFormat {
			got = "wrong format"
		}
		if got != test.want {
			t.Errorf("%s reads %s as %s (%v); want %s", test.reader, test.payload.Format, got, err, test.want)
		}
	}
	object := withoutSchema(row.Schema, row.Value).(*record.Map)
	if want := (record.Unknown{Type: record.String, NotNull: true, Column: "ssn"}); !object.Rest.Open || *object.Entries[0].Value.(*record.Unknown) != want {
		t.Errorf("a row through bare JSON is %+v", object)
	}
}
