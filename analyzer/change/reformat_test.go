package change_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/connectlint/connectlint/analyzer/report"
)

// In these settings "|" parts spellings that mean the same, a leading "?" marks a default that may
// be left out, and "@" stands for a part of an alias.
var (
	ownSettings = [][]string{
		{"connector.class=io.confluent.connect.jdbc.JdbcSourceConnector", "connection.url=jdbc:postgresql://db.example.com/crm", "table.whitelist=users,orders|users, orders",
			"mode=incrementing", "incrementing.column.name=id", "topic.prefix=crm-", "?poll.interval.ms=5000"},
		{"connector.class=io.debezium.connector.postgresql.PostgresConnector|PostgresConnector", "database.hostname=db.example.com", "database.user=cdc", "database.dbname=crm",
			"topic.prefix=crm", "table.include.list=public.users,public.orders|public.users, public.orders", "?slot.name=debezium", "?tombstones.on.delete=true|TRUE"},
		{"connector.class=org.apache.kafka.connect.file.FileStreamSinkConnector|FileStreamSink", "topics=a,b|a , b", "errors.log.enable=true"},
	}
	commonSettings = []string{
		"?tasks.max=1", "?errors.tolerance=none", "value.converter=org.apache.kafka.connect.json.JsonConverter", "?value.converter.schemas.enable=true",
		"transforms=@mask,@route|@mask, @route", "transforms.@mask.type=org.apache.kafka.connect.transforms.MaskField$Value", "transforms.@mask.fields=ssn,iban|ssn, iban",
		"transforms.@mask.predicate=@gone", "transforms.@mask.negate=true", "predicates=@gone", "predicates.@gone.type=org.apache.kafka.connect.transforms.predicates.RecordIsTombstone",
		"transforms.@route.type=org.apache.kafka.connect.transforms.RegexRouter", "transforms.@route.regex=(.*)", "transforms.@route.replacement=x-$1", "?name=users",
	}
)

func spelling(settings []string) *rapid.Generator[tree] {
	return rapid.Custom(func(t *rapid.T) tree {
		alias := rapid.SampledFrom([]string{"", "my", "the"}).Draw(t, "alias")
		config := map[string]string{}
		var keys []string
		for _, setting := range rapid.Permutation(settings).Draw(t, "order") {
			setting, optional := strings.CutPrefix(strings.ReplaceAll(setting, "@", alias), "?")
			key, values, _ := strings.Cut(setting, "=")
			if !optional || rapid.Bool().Draw(t, "spelled out") {
				keys, config[key] = append(keys, key), rapid.SampledFrom(strings.Split(values, "|")).Draw(t, key)
			}
		}
		lines := func(format string, quote func(string) string, but ...string) (lines []string) {
			for _, key := range keys {
				if !slices.Contains(but, key) {
					lines = append(lines, fmt.Sprintf(format, key, quote(config[key])))
				}
			}
			return lines
		}
		path := rapid.SampledFrom([]string{"", "connectors/", "other/"}).Draw(t, "folder") + "users"
		return rapid.SampledFrom([]tree{
			{path + ".properties": "name: users\r\n" + strings.Join(lines("%s = %s\r\n", strings.TrimSpace, "name"), "")},
			{path + ".json": "{" + strings.Join(lines("%q: %s", strconv.Quote), ",\n") + "}"},
			{path + ".json": `{"name": "users", "config": {` + strings.Join(lines("%q: %s", strconv.Quote, "name"), ", ") + "}}"},
			{path + ".yaml": "apiVersion: kafka.strimzi.io/v1\nkind: KafkaConnector\nmetadata:\n  name: users\n  labels: {strimzi.io/cluster: main}\nspec:\n  class: " +
				config["connector.class"] + "\n  config:\n" + strings.Join(lines("    %s: %s\n", strconv.Quote, "name", "connector.class", "tasks.max"), "")},
		}).Draw(t, "format")
	})
}

func TestReformattingIsQuiet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		spelled := spelling(slices.Concat(rapid.SampledFrom(ownSettings).Draw(t, "connector"), commonSettings))
		result := review(t, spelled.Draw(t, "base").fs(), spelled.Draw(t, "head").fs())
		if len(result.Connectors) != 1 || result.Connectors[0].Change > report.Reformatted || result.Fails(report.Warning) {
			t.Fatal(render(result))
		}
	})
}
