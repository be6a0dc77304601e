package endpoint_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/discover"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/record"
)

func sourceFrom(properties string) *connect.Connector {
	const name = "source.properties"
	return discover.Read(fstest.MapFS{name: {Data: []byte(properties)}}, []string{name}, nil).Connectors[0]
}

// outline lists a struct's fields, with "..." if it is open and "-name" for one that is gone.
func outline(data record.Data) string {
	fields, isStruct := data.Value.(*record.Struct)
	if data.Value == nil {
		return "null"
	} else if !isStruct {
		return data.Schema.Type.String()
	}
	if op, presence := fields.Lookup("op"); presence == record.Present {
		before, _ := fields.Lookup("before")
		after, _ := fields.Lookup("after")
		return fmt.Sprintf("%s(%s, %s)", op.Value, outline(before), outline(after))
	}
	var names []string
	for _, field := range fields.Schema.Fields {
		names = append(names, field.Name)
	}
	if rest := fields.Schema.Rest; rest.Open {
		names = append(names, strings.Join(append([]string{"..."}, rest.Gone...), " -"))
	}
	return "{" + strings.Join(names, " ") + "}"
}

// TestEmits reads sections that hold a config, a blank line, and then a line for each probe.
func TestEmits(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/emits.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		config, want, _ := strings.Cut(string(file.Data), "\n\n")
		source, got := sourceFrom(config), ""
		for _, probe := range endpoint.Of(source).Emits(source) {
			r := probe.Record
			topic := [...]string{r.Topic.Name, "/" + r.Topic.Name + "/", "?"}[r.Topic.Kind]
			got += strings.TrimSpace(fmt.Sprintf("%s on %s: %s => %s %s", probe.Event, topic, outline(r.Key), outline(r.Value), strings.Join(r.Assumptions, ", "))) + "\n"
		}
		if got != want {
			t.Errorf("%s: got\n%swant\n%s", file.Name, got, want)
		}
	}
}

const oneTable = "connector.class=io.debezium.connector.postgresql.PostgresConnector\ndatabase.hostname=db\ntopic.prefix=shop\ntable.include.list=public.orders"

func TestAPatternStandsForTablesPastTheLimit(t *testing.T) {
	config := oneTable
	for i := range 500 {
		config += fmt.Sprintf(",public.t%d", i)
	}
	source := sourceFrom(config)
	probes := endpoint.Of(source).Emits(source)
	if last := probes[len(probes)-1].Record.Topic; len(probes) != 303 || last.Kind != record.PatternTopic || !endpoint.Matches(last.Name, "shop.public.t499") {
		t.Errorf("got %d probes, the last on %.60s", len(probes), last.Name)
	}
}

func BenchmarkDebeziumEmits(b *testing.B) {
	source := sourceFrom(oneTable)
	b.ReportAllocs()
	for b.Loop() {
		endpoint.Of(source).Emits(source)
	}
}

func BenchmarkDebeziumCheck(b *testing.B) {
	source := sourceFrom(oneTable)
	b.ReportAllocs()
	for b.Loop() {
		endpoint.Of(source).Check(source)
		endpoint.ClaimsOf(source)
	}
}
