package transform

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/record"
)

// What known records come to is compared with the real classes in analyzer/dryrun. These tests
// cover what Java cannot be asked: unknown values, notes, faults' causes and assumptions.

// kafkaComponent takes a class and its settings, as in "Cast$Value spec=a:int8".
func kafkaComponent(text string, version catalog.Version) *connect.Component {
	words := strings.Fields(text)
	settings := []connect.Setting{{Key: "name", Value: "c"}, {Key: "transforms", Value: "t"}, {Key: "transforms.t.type", Value: kafkaPackage + words[0]}}
	for _, word := range words[1:] {
		key, value, _ := strings.Cut(word, "=")
		settings = append(settings, connect.Setting{Key: "transforms.t." + key, Value: value, Unknown: strings.HasPrefix(value, "${env")})
	}
	definition := connect.Definition{Config: connect.NewConfig(settings, false), Node: &document.Node{Span: document.Span{File: &document.File{}}}}
	return connect.Resolve(definition, map[string]catalog.Version{"kafka": version}).Transforms[0]
}

// runKafka describes what a chain, with "|" between its transforms, does to a record.
func runKafka(chain string, version catalog.Version, r record.Record) string {
	var notes record.Notes
	var err error
	for step := range strings.SplitSeq(chain, "|") {
		var apply Transform
		if apply, err = New(kafkaComponent(step, version), nil); err == nil {
			_, err = apply(&r, &notes)
		}
		if err != nil {
			break
		}
	}
	text := sketchValue(r.Value.Value)
	if r.Key.Value != nil {
		text = "key " + sketchValue(r.Key.Value)
	}
	if r.Topic != (record.Topic{}) {
		text = []string{"topic ", "pattern ", "unknown topic"}[r.Topic.Kind] + r.Topic.Name
	}
	if fault, threw := errors.AsType[*record.Fault](err); threw {
		text = "throws " + sketchFault(fault)
	} else if errors.Is(err, record.ErrUnknown) {
		text = "unknown"
	}
	for _, skipped := range notes.Skipped {
		text += "; skips " + sketchFault(skipped)
	}
	for _, assumption := range r.Assumptions {
		text += "; if " + assumption
	}
	return text
}

func sketchFault(fault *record.Fault) string {
	causes := strings.Fields("BadData BadConfig NullData NoFields NoSchema MissingField NotEnvelope NoTimestamp NoMatch")
	return strings.Join(strings.Fields(causes[fault.Cause]+" "+fault.Key+" "+fault.Field), " ")
}

// sketchValue writes "name?" for a field that may exist, "<type column>" for an unknown, and "..." for an open rest.
func sketchValue(value any) string {
	var parts []string
	var rest record.Rest
	add := func(name any, maybe bool, value any) {
		parts = append(parts, fmt.Sprint(name, map[bool]string{true: "?"}[maybe], "=", sketchValue(value)))
	}
	switch value := value.(type) {
	case *record.Unknown:
		return "<" + strings.TrimSpace(value.Type.String()+" "+value.Column) + ">"
	case *record.Struct:
		for i, field := range value.Schema.Fields {
			add(field.Name, field.Maybe, value.Values[i])
		}
		rest = value.Schema.Rest
	case *record.Map:
		for _, entry := range value.Entries {
			add(entry.Key, entry.Maybe, entry.Value)
		}
		rest = value.Rest
	default:
		return fmt.Sprintf("%#v", value)
	}
	if rest.Open {
		parts = append(parts, "..."+strings.Join(rest.Gone, ","))
	}
	return "{" + strings.Join(parts, " ") + "}"
}

func TestKafkaTransformsOnProbes(t *testing.T) {
	valued := func(schema *record.Schema, value any) record.Record {
		return record.Record{Value: record.Data{Schema: schema, Value: value}}
	}
	rowSchema := &record.Schema{Type: record.StructType, Rest: record.Rest{Open: true}}
	row, openMap := valued(rowSchema, record.NewStruct(rowSchema)), valued(nil, &record.Map{Rest: record.Rest{Open: true}})
	tableSchema := &record.Schema{Type: record.StructType, Fields: []record.Field{{Name: "ssn", Schema: record.Required(record.String)}, {Name: "photo", Schema: record.Optional(record.Bytes)}}}
	table := valued(tableSchema, &record.Struct{Schema: tableSchema, Values: []any{&record.Unknown{Type: record.String, NotNull: true, Column: "ssn"}, &record.Unknown{Type: record.Bytes}}})
	text := valued(record.Optional(record.String), &record.Unknown{Type: record.String, NotNull: true})
	list := valued(nil, &record.Map{Entries: []record.Entry{{Key: "a", Value: []any{}}}})
	stamped := record.Record{Topic: record.Exact("a.b"), Timestamp: record.Number{Presence: record.Present, Unknown: true}}
	anyTable := record.Record{Topic: record.Topic{Name: `db\..+`, Kind: record.PatternTopic}}

	for _, test := range []struct {
		chain   string
		version catalog.Version
		in      record.Record
		want    string
	}{
		{"ValueToKey fields=id", "", row, "key {id=<unknown id>}"},
		{"ValueToKey fields=id|ExtractField$Key field=ID", "", row, "throws MissingField field ID"},
		{"ValueToKey fields=id|ExtractField$Key field=ID", "", openMap, "{...}; skips MissingField field ID"},
		{"ReplaceField$Value exclude=a renames=b:c", "", row, "{c?=<unknown b> ...a,b}"},
		{"ReplaceField$Value exclude=a renames=b:c", "", openMap, "{c?=<unknown b> ...a,b}"},
		{"ReplaceField$Value include=a|MaskField$Value fields=b", "", row, "{a?=<unknown a>}; skips MissingField fields b"},
		{"ReplaceField$Value exclude=id|ValueToKey fields=id", "", row, "throws MissingField fields id"},
		{"Cast$Value spec=a:int8", "", row, "{a?=<int8 a> ...}"},
		{"Cast$Value spec=a:int8", "", openMap, "{a=<int8 a> ...}"},
		{"TimestampConverter$Value field=a target.type=unix", "", row, "{a?=<int64 a> ...}"},
		{"MaskField$Value fields=ssn", "", row, "{ssn?=<unknown> ...}"},
		{"MaskField$Value fields=ssn replacement=x", "", table, `{ssn="x" photo=<bytes>}`},
		{"MaskField$Value fields=photo", "", table, `throws BadData fields photo; if "photo" is not null`},
		{"HoistField$Value field=a|Flatten$Value", "", table, "{a.ssn=<string ssn> a.photo=<bytes>}"},
		{"HeaderFrom$Value fields=a headers=h operation=move", "", row, "{...a}"},
		{"InsertField$Value timestamp.field=at", "", openMap, "{...}; skips NoTimestamp timestamp.field at"},
		{"InsertField$Value offset.field=at", "", row, "throws BadConfig offset.field"},
		{"InsertField$Value static.field=ssn static.value=x", "", table, "throws BadData static.field ssn"},
		{"Flatten$Value", "", text, "throws NoFields"},
		{"MaskField$Value fields=a", "", record.Record{}, "throws NullData"},
		{"SetSchemaMetadata$Value schema.name=a", "", openMap, "throws NoSchema"},
		{"ExtractField$Value field=a|SetSchemaMetadata$Value schema.name=a", "", record.Record{Value: record.Anything}, "<unknown>"},
		{"TimestampRouter", "", stamped, `pattern a\.b-\d+`},
		{"TimestampRouter", "", record.Record{}, "throws NoTimestamp"},
		{"RegexRouter regex=a replacement=b", "", stamped, "topic a.b; skips NoMatch regex"},
		{"RegexRouter regex=.* replacement=all", "", anyTable, "topic all"},
		{`RegexRouter regex=db\.a replacement=$9`, "", anyTable, "unknown topic"},
		{"RegexRouter regex=(.*) replacement=$2", "", anyTable, "throws BadConfig replacement"},

		{"Cast$Value spec=a:int8", "", record.Record{}, "<nil>; if Kafka is 3.0 or later"},
		{"Cast$Value spec=a:int8", "3.0", record.Record{}, "<nil>"},
		{"Cast$Value spec=a:int8", "2.8", record.Record{}, "throws NullData"},
		{"Flatten$Value", "", list, "{a=[]interface {}{}}; if Kafka is 3.1 or later"},
		{"Flatten$Value", "3.0", list, "throws BadData a"},
		{"ReplaceField$Value blacklist=a", "", row, "{...}; if Kafka is 4.0 or later"},
		{"ReplaceField$Value blacklist=a", "3.9", row, "{...a}"},
		{"ExtractField$Value field=a.b field.syntax.version=V2", "3.7", row, "<unknown a.b>"},

		{"Cast spec=int8", "", row, "throws BadConfig type"},
		{"Cast$Value spec=:", "", row, "throws BadConfig spec"},
		{"InsertHeader header=a value.literal=b", "2.8", row, "throws BadConfig type"},
		{"MaskField$Value fields=${env:FIELDS}", "", row, "unknown"},
		{"HeaderFrom$Value fields=${env:FIELDS} headers=a,b operation=copy", "", row, "unknown"},
		{"InsertField$Value topic.field=a static.value=${env:VALUE}", "", openMap, `{a="" ...}`},
	} {
		if got := runKafka(test.chain, test.version, test.in); got != test.want {
			t.Errorf("%s on Kafka %q:\n got %s\nwant %s", test.chain, test.version, got, test.want)
		}
	}
}
