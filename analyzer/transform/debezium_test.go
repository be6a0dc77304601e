package transform_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/transform"
)

// changeProbe is an event of a table whose columns, other than email, we cannot see.
func changeProbe(connector, table, op string) record.Record {
	envelope := endpoint.NewEnvelope(endpoint.Table{
		Connector: "io.debezium.connector." + connector + ".Connector", Prefix: "shop", Database: "db", Schema: "public", Name: table,
		Row: &record.Schema{Fields: []record.Field{{Name: "email", Schema: record.Required(record.String)}}, Rest: record.Rest{Open: true}},
	})
	change := endpoint.Change{Op: op}
	if op != "d" {
		change.After = envelope.UnknownRow()
	}
	if op != "c" && connector != "mongodb" {
		change.Before = envelope.UnknownRow()
	}
	key := envelope.KeySchema(nil)
	return record.Record{Topic: envelope.Topic, Key: record.Data{Schema: key, Value: &record.Unknown{Type: record.StructType, NotNull: true}}, Value: envelope.Event(change)}
}

// sketchOf shows names, with ? for what is unknown, ~ for what may be absent and ... for an open struct.
func sketchOf(value any) string {
	switch value := value.(type) {
	case *record.Unknown:
		return "?" + value.Column
	case *record.Struct:
		if strings.HasSuffix(value.Schema.Name, ".Envelope") {
			return value.Schema.Name
		}
		var fields []string
		for i, field := range value.Schema.Fields {
			fields = append(fields, map[bool]string{true: "~"}[field.Maybe]+field.Name+"="+sketchOf(value.Values[i]))
		}
		return "{" + strings.Join(fields, " ") + map[bool]string{true: "..."}[value.Schema.Rest.Open] + "}"
	}
	return record.Text(value)
}

var causeWords = map[record.Cause]string{
	record.BadData: "data", record.BadConfig: "config", record.NullData: "null", record.NoFields: "no-fields", record.NoSchema: "no-schema",
	record.MissingField: "missing", record.NotEnvelope: "no-envelope", record.NoMatch: "no-match",
}

func sketchFault(fault *record.Fault) string {
	return strings.Join(strings.Fields(causeWords[fault.Cause]+" "+fault.Key+" "+fault.Field), " ")
}

// outcomeOf runs a plugin, written as its class and then key=value pairs, and describes what came of the record.
func outcomeOf(plugin string, version catalog.Version, r record.Record) string {
	words := strings.Fields(plugin)
	settings := []connect.Setting{{Key: "transforms", Value: "t"}, {Key: "transforms.t.type", Value: words[0]}}
	for _, word := range words[1:] {
		key, value, _ := strings.Cut(word, "=")
		settings = append(settings, connect.Setting{Key: "transforms.t." + key, Value: value, Unknown: value == "${X}"})
	}
	definition := connect.Definition{Node: &document.Node{Span: document.Span{File: &document.File{}}}, Config: connect.NewConfig(settings, false)}
	var notes record.Notes
	apply, err := transform.New(connect.Resolve(definition, map[string]catalog.Version{"debezium": version}).Transforms[0], nil)
	kept := false
	if err == nil {
		kept, err = apply(&r, &notes)
	}
	parts := []string{"dropped"}
	switch fault, threw := errors.AsType[*record.Fault](err); {
	case threw:
		parts[0] = "throws " + sketchFault(fault)
	case errors.Is(err, record.ErrUnknown):
		parts[0] = "unknown"
	case kept:
		parts[0] = fmt.Sprint(sketchOf(r.Topic.Name), "|", sketchOf(r.Key.Value), "|", sketchOf(r.Value.Value))
		for _, header := range r.Headers {
			parts = append(parts, header.Name+": "+sketchOf(header.Value))
		}
		if r.Partition.Unknown {
			parts = append(parts, "partition ?")
		}
	}
	for _, skipped := range notes.Skipped {
		parts = append(parts, "skips "+sketchFault(skipped))
	}
	return strings.Join(append(parts, r.Assumptions...), "; ")
}

// The conformance vectors cover known values on the newest version. These cover the rest.
func TestDebeziumAndConfluentOnProbes(t *testing.T) {
	const (
		unwrap    = "io.debezium.transforms.ExtractNewRecordState "
		documents = "io.debezium.connector.mongodb.transforms.ExtractNewDocumentState "
		router    = "io.debezium.transforms.ByLogicalTableRouter topic.replacement=all "
		outbox    = "io.debezium.transforms.outbox.EventRouter "
		toValue   = "io.debezium.transforms.HeaderToValue headers=h fields=f operation=move"
		topic     = "io.confluent.connect.transforms.ExtractTopic"
		orders    = "shop.public.orders|?|"
	)
	insert, update, deletion := changeProbe("postgresql", "orders", "c"), changeProbe("postgresql", "orders", "u"), changeProbe("postgresql", "orders", "d")
	tombstone := record.Record{Topic: insert.Topic, Key: insert.Key}
	unseen := record.Record{Topic: record.Exact("t"), Value: record.Anything, MoreHeaders: true}
	bare := record.Record{Topic: record.Exact("t"), Key: record.Data{Schema: record.Required(record.String), Value: "k"},
		Value:   record.Data{Value: &record.Map{Entries: []record.Entry{{Key: "a", Value: &record.Map{Entries: []record.Entry{{Key: "b", Value: "x"}}}}}}},
		Headers: []record.Header{{Name: "h", Data: record.Data{Value: "y"}}}}
	nullKey := record.NewStruct(&record.Schema{Type: record.StructType, Fields: []record.Field{{Name: "n", Schema: &record.Schema{Type: record.String, Optional: true, Default: "x"}}}})
	defaulted := record.Record{Topic: record.Exact("t"), Key: record.Data{Schema: nullKey.Schema, Value: nullKey}}
	hidden, consumed := insert, insert
	hidden.MoreHeaders, consumed.InSink = true, true
	for _, test := range []struct {
		plugin  string
		version catalog.Version
		probe   record.Record
		want    string
	}{
		{unwrap + "add.fields=op,lsn", "", insert, orders + "{email=?email __op=c __lsn=?...}"},
		{unwrap + "add.fields=lsn", "", changeProbe("mysql", "orders", "c"), "shop.db.orders|?|{email=?email...}; skips missing add.fields lsn"},
		{unwrap + "add.fields=lsn", "2.2", changeProbe("mysql", "orders", "c"), "throws missing add.fields lsn"},
		{unwrap + "add.fields=lsn", "", changeProbe("db2", "orders", "c"), orders + "{email=?email ~__lsn=?lsn...}"},
		{unwrap + "add.fields=${X}", "", insert, "unknown"},
		{unwrap + "route.by.field=tenant", "", insert, "|?|{email=?email...}"},
		{unwrap, "", deletion, orders + "null; Debezium is 3.2 or later"},
		{unwrap, "3.2", deletion, orders + "null"},
		{unwrap, "3.1", deletion, "dropped"},
		{unwrap, "", tombstone, "dropped"},
		{unwrap + "delete.handling.mode=rewrite", "", deletion, orders + "{email=?email __deleted=true...}; Debezium is older than 3.2"},
		{unwrap + "delete.handling.mode=rewrite", "3.7", deletion, orders + "null"},
		{unwrap + "delete.handling.mode=rewrite add.fields=op", "2.4", insert, orders + "{email=?email __op=c __deleted=false...}"},
		{unwrap + "delete.handling.mode=none", "", deletion, orders + "null"},
		{unwrap + "delete.handling.mode=${X}", "", deletion, "unknown"},
		{unwrap + "drop.tombstones=false add.headers=op", "", tombstone, orders + "null; __op: d; Debezium is older than 3.2"},
		{unwrap + "drop.tombstones=false delete.tombstone.handling.mode=drop", "", tombstone, "dropped"},
		{unwrap + "delete.tombstone.handling.mode=delete-to-tombstone", "3.1", deletion, "throws config delete.tombstone.handling.mode"},
		{unwrap, "", bare, "t|k|{a={b=x}}; h: y; skips no-envelope"},
		{unwrap, "", unseen, "t|null|?"},
		{unwrap, "", changeProbe("mongodb", "orders", "c"), "throws no-fields after"},
		{documents + "add.fields=op delete.tombstone.handling.mode=rewrite", "", changeProbe("mongodb", "orders", "u"), "shop.db.orders|{id=?_id}|{__deleted=false __op=u...}"},
		{documents, "3.7", changeProbe("mongodb", "orders", "d"), "shop.db.orders|{id=?_id}|null"},
		{documents + "add.fields=table", "", changeProbe("mongodb", "orders", "c"), "throws missing add.fields table"},
		{documents, "", insert, "throws missing updateDescription"},
		{router + "topic.regex=shop.*", "", insert, "all|{__dbz__physicalTableIdentifier=shop.public.orders...}|all.Envelope"},
		{router + "topic.regex=orders", "", insert, orders + "shop.public.orders.Envelope; skips no-match topic.regex"},
		{router + "topic.regex=shop.*", "", changeProbe("postgresql", "", "c"), "|?|shop.public.?.Envelope"},
		{router + "topic.regex=(.*)", "", changeProbe("postgresql", "", "c"), "all|{__dbz__physicalTableIdentifier=?...}|all.Envelope"},
		{router + "topic.regex=t", "", bare, "throws no-fields"},
		{outbox, "", insert, `outbox\.event\..*|?aggregateid|?payload; id: ?id`},
		{outbox + "table.expand.json.payload=true table.fields.additional.placement=email:envelope", "", insert, `outbox\.event\..*|?aggregateid|{payload=?payload email=?email}; id: ?id`},
		{outbox, "", consumed, "throws config type"},
		{outbox, "", unseen, "unknown"},
		{toValue, "", hidden, orders + "shop.public.orders.Envelope"},
		{strings.Replace(toValue, "move", "MOVE", 1), "3.5", insert, "throws config operation"},
		{strings.Replace(toValue, "=f", "=source.a.b", 1), "3.5", hidden, "unknown"},
		{router + "topic.regex=t key.enforce.uniqueness=false", "3.5", defaulted, "all|{n=x}|null"},
		{router + "topic.regex=t key.enforce.uniqueness=false", "", defaulted, "all|{n=null}|null; Debezium is 3.6 or later"},
		{toValue, "", unseen, "t|null|?"},
		{toValue, "", bare, "throws no-schema"},
		{"io.debezium.transforms.ExtractChangedRecordState header.changed.name=c", "", update, orders + "shop.public.orders.Envelope; c: ?"},
		{"io.debezium.transforms.ExtractChangedRecordState header.changed.name=c", "3.0", insert, orders + "shop.public.orders.Envelope"},
		{"io.debezium.transforms.TimezoneConverter converted.timezone=UTC include.list=source:orders:at", "", insert, orders + "shop.public.orders.Envelope"},
		{"io.debezium.transforms.partitions.PartitionRouting partition.topic.num=2 partition.payload.fields=change.id,id", "", insert,
			orders + "shop.public.orders.Envelope; partition ?; skips missing partition.payload.fields id"},
		{topic + "$Key", "", bare, "k|k|{a={b=x}}; h: y"},
		{topic + "$Header field=h", "", bare, "y|k|{a={b=x}}; h: y"},
		{topic + "$Header field=h", "", unseen, "|null|?"},
		{topic + `$Value field=$["a"].b field.format=JSON_PATH`, "", bare, "x|k|{a={b=x}}; h: y"},
		{topic + "$Value field=$..b field.format=JSON_PATH", "", bare, "unknown"},
		{topic + "$Value field=z", "", bare, "throws missing field z"},
		{topic + "$Value field=z skip.missing.or.null=true", "", bare, "t|k|{a={b=x}}; h: y; skips missing field z"},
		{topic + "$Value field=z", "", tombstone, "throws null field z"},
		{"io.confluent.connect.transforms.TombstoneHandler", "", tombstone, "dropped"},
		{"io.confluent.connect.transforms.TombstoneHandler behavior=fail", "", tombstone, "throws null behavior"},
		{"io.confluent.connect.transforms.TombstoneHandler behavior=fail", "", unseen, "t|null|?"},
		{"io.confluent.connect.transforms.Drop$Key", "", bare, "t|null|{a={b=x}}; h: y"},
		{"io.confluent.connect.transforms.Drop$Key schema.behavior=validate", "", bare, "throws data schema.behavior"},
	} {
		if got := outcomeOf(test.plugin, test.version, test.probe); got != test.want {
			t.Errorf("%s on version %q\n got %s\nwant %s", test.plugin, test.version, got, test.want)
		}
	}
}
