package change

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

const (
	cdcSource = "name=crm-cdc\nconnector.class=io.debezium.connector.postgresql.PostgresConnector\ndatabase.hostname=db.example.com\n" +
		"database.user=cdc\ndatabase.dbname=crm\ntopic.prefix=crm\n"
	pollSource = "name=crm-poll\nconnector.class=io.confluent.connect.jdbc.JdbcSourceConnector\nconnection.url=jdbc:postgresql://db.example.com/crm\n" +
		"table.whitelist=users\nmode=incrementing\nincrementing.column.name=id\n"
	fileSink = "name=users-file\nconnector.class=FileStreamSink\ntopics=crm-users\n"

	usersTable      = "table.include.list=public.users"
	crmTopics       = "topic.prefix=crm-"
	kafkaTransforms = "org.apache.kafka.connect.transforms."
	maskSSN         = "transforms.mask.type=" + kafkaTransforms + "MaskField$Value\ntransforms.mask.fields=ssn"
)

func file(name, start string, lines ...string) []report.ExampleFile {
	return []report.ExampleFile{{Name: name, Text: strings.TrimSuffix(start+strings.Join(lines, "\n"), "\n") + "\n"}}
}

func cdc(lines ...string) []report.ExampleFile { return file("source.properties", cdcSource, lines...) }
func poll(lines ...string) []report.ExampleFile {
	return file("source.properties", pollSource, lines...)
}
func sink(lines ...string) []report.ExampleFile { return file("sink.properties", fileSink, lines...) }
