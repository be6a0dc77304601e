package dryrun_test

import (
	"fmt"
	"runtime/debug"
	"testing"

	"github.com/connectlint/connectlint/analyzer/dryrun"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

const kafka = "org.apache.kafka.connect."

// workload is a sink with five transforms, and messages for it to read.
type workload struct {
	name     string
	config   map[string]string
	messages []record.Message
}

func workloads() []workload {
	return []workload{ordersAs("schemaless", false), ordersAs("with schemas", true), visits()}
}

func ordersAs(name string, schemas bool) workload {
	const (
		order  = `{"id":%d,"customer":"Customer %[1]d","email":"user%[1]d@example.com","card":"4111-1111-1111-%04[1]d","quantity":%d,"total":%d.25,"paid":true,"note":null,"created":17000000%05[1]d,"address":{"city":"Lisbon","zip":"1%03[1]d"}}`
		schema = `{"type":"struct","fields":[{"type":"int64","optional":false,"field":"id"},{"type":"string","optional":false,"field":"customer"},` +
			`{"type":"string","optional":false,"field":"email"},{"type":"string","optional":false,"field":"card"},{"type":"int32","optional":false,"field":"quantity"},` +
			`{"type":"double","optional":false,"field":"total"},{"type":"boolean","optional":false,"field":"paid"},{"type":"string","optional":true,"field":"note"},` +
			`{"type":"int64","optional":false,"field":"created"},{"type":"struct","fields":[{"type":"string","optional":false,"field":"city"},` +
			`{"type":"string","optional":false,"field":"zip"}],"optional":false,"field":"address"}],"optional":false,"name":"Order"}`
	)
	w := workload{name: name, config: map[string]string{
		"connector.class": kafka + "file.FileStreamSinkConnector", "topics": "shop.orders", "key.converter": kafka + "storage.StringConverter",
		"value.converter": kafka + "json.JsonConverter", "value.converter.schemas.enable": fmt.Sprint(schemas),
		"transforms":           "trim,mask,tag,cast,route",
		"transforms.trim.type": kafka + "transforms.ReplaceField$Value", "transforms.trim.exclude": "card", "transforms.trim.renames": "customer:name",
		"transforms.mask.type": kafka + "transforms.MaskField$Value", "transforms.mask.fields": "email",
		"transforms.tag.type": kafka + "transforms.InsertField$Value", "transforms.tag.topic.field": "origin",
		"transforms.cast.type": kafka + "transforms.Cast$Value", "transforms.cast.spec": "id:string,quantity:int16",
		"transforms.route.type": kafka + "transforms.RegexRouter", "transforms.route.regex": "shop[.](.*)", "transforms.route.replacement": "$1",
	}}
	for id := range 1000 {
		value := fmt.Appendf(nil, order, id, id%9, id*7)
		if schemas {
			value = fmt.Appendf(nil, `{"schema":%s,"payload":%s}`, schema, value)
		}
		w.messages = append(w.messages, record.Message{Topic: record.Exact("shop.orders"), Value: record.Payload{Bytes: value}})
	}
	return w
}

// visits is another shape and chain: wider, deeper, with arrays, escapes, accents and keys that come and go.
func visits() workload {
	const visit = `{"event_id": "e-%08d", "event_type": "page_view", "sent_at": 17000000%05[1]d, "session": %d, "title": "Café \"%[1]d\" in São Paulo", "%[3]s": true, ` +
		`"url": "https://example.com/products/%[1]d?from=newsletter&campaign=spring", "ip": "192.0.2.%[2]d", "tags": ["new", "mobile", "sale"], "scroll": 0.%[1]d1, "referrer": null, ` +
		`"user": {"id": %[1]d, "plan": "free", "geo": {"country": "BR", "lat": -23.55, "lon": -46.63}}, "device": {"os": "Android", "width": 412, "height": 915}, ` +
		`"items": [{"sku": "A-%[1]d", "count": 1}, {"sku": "B-%[2]d", "count": 2}]}`
	w := workload{name: "schemaless visits", config: map[string]string{
		"connector.class": kafka + "file.FileStreamSinkConnector", "topics": "shop.orders", "key.converter": kafka + "storage.StringConverter",
		"value.converter": kafka + "json.JsonConverter", "value.converter.schemas.enable": "false",
		"transforms":           "trim,flat,time,key,mask",
		"transforms.trim.type": kafka + "transforms.ReplaceField$Value", "transforms.trim.exclude": "referrer,scroll", "transforms.trim.renames": "event_id:id,event_type:type",
		"transforms.flat.type": kafka + "transforms.Flatten$Value", "transforms.flat.delimiter": "_",
		"transforms.time.type": kafka + "transforms.TimestampConverter$Value", "transforms.time.field": "sent_at", "transforms.time.target.type": "Timestamp",
		"transforms.key.type": kafka + "transforms.ValueToKey", "transforms.key.fields": "user_id",
		"transforms.mask.type": kafka + "transforms.MaskField$Value", "transforms.mask.fields": "ip,user_geo_lat,user_geo_lon",
	}}
	for id := range 1000 {
		value := fmt.Appendf(nil, visit, id, id%250, fmt.Sprint("trial_", id%7))
		w.messages = append(w.messages, record.Message{Topic: record.Exact("shop.orders"), Value: record.Payload{Bytes: value}})
	}
	return w
}

func (w workload) pipeline() *dryrun.Pipeline {
	return dryrun.New(vector{Config: w.config}.connector(), dryrun.Options{Arena: new(record.Arena)})
}

func (w workload) consume(t testing.TB, pipeline *dryrun.Pipeline, count int) {
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // As the command line sets it.
	for i := range count {
		if trace := pipeline.Consume(w.messages[i%len(w.messages)]); trace.Outcome != report.Delivered {
			t.Fatalf("%s: %+v", trace.Outcome, trace.Stop)
		}
	}
}

func BenchmarkFiveTransforms(b *testing.B) {
	for _, w := range workloads() {
		b.Run(w.name, func(b *testing.B) {
			b.ReportAllocs()
			w.consume(b, w.pipeline(), b.N)
		})
	}
}
