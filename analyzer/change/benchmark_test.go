package change_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/discover"
)

// BenchmarkThousand compares a plain check with the review of a change to one connector.
func BenchmarkThousand(b *testing.B) {
	const source = "name=cdc-#\nconnector.class=io.debezium.connector.postgresql.PostgresConnector\ndatabase.hostname=db#.example.com\ndatabase.user=cdc\n" +
		"database.dbname=crm\ntopic.prefix=crm#\ntable.include.list=public.users\ntransforms=unwrap\ntransforms.unwrap.type=io.debezium.transforms.ExtractNewRecordState\n"
	const sink = `{"name": "file-#", "config": {"connector.class": "FileStreamSink", "topics": "crm#.public.users"}}`
	files := map[string][]byte{}
	for i := range 500 {
		files[fmt.Sprint("cdc", i, ".properties")] = []byte(strings.ReplaceAll(source, "#", fmt.Sprint(i)))
		files[fmt.Sprint("file", i, ".json")] = []byte(strings.ReplaceAll(sink, "#", fmt.Sprint(i)))
	}
	head := discover.Overlay(nil, files)
	base := discover.Overlay(head, map[string][]byte{"cdc0.properties": []byte(strings.ReplaceAll(source, "#", "0") + "column.exclude.list=public.users.ssn\n")})
	for i, base := range []fs.FS{nil, base} {
		b.Run([]string{"check", "review"}[i], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if result := review(b, base, head); len(result.Connectors) != len(files) {
					b.Fatal(render(result))
				}
			}
		})
	}
}
