package rules

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/report"
)

// sink makes an example of a file sink with more lines.
func sink(lines ...string) []report.ExampleFile {
	return example("sink.properties", fileSink+strings.Join(lines, "\n")+"\n")
}

// source makes an example of a file source with more lines.
func source(lines ...string) []report.ExampleFile {
	return example("source.properties", fileSource+strings.Join(lines, "\n")+"\n")
}

// restBody makes an example of a POST body, with more text before its config and at the end of it.
func restBody(before, inside string) []report.ExampleFile {
	return example("sink.json", "{\n  \"name\": \"audit-file\",\n"+before+"  \"config\": {\n    \"connector.class\": \"FileStreamSink\",\n"+inside+"\n  }\n}\n")
}

// strimziSink makes an example of a KafkaConnector whose spec ends in this text.
func strimziSink(rest string) []report.ExampleFile {
	return example("sink.yaml", `apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata:
  name: audit-file
  labels:
    strimzi.io/cluster: main
spec:
  class: org.apache.kafka.connect.file.FileStreamSinkConnector
`+rest)
}

const (
	fileSource = "name=audit-lines\nconnector.class=FileStreamSource\nfile=/var/log/audit.log\ntopic=audit\n"

	auditTopics    = `    "topics": "audit"`
	maskSSN        = "transforms.mask.type=" + maskFieldClass + "$Value\ntransforms.mask.fields=ssn"
	router         = "transforms=route\ntransforms.route.type=" + regexRouterClass
	dropFilter     = "transforms=drop\ntransforms.drop.type=" + filterClass
	tombstoneBlock = "predicates.tombstone.type=" + kafkaTransforms + "predicates.RecordIsTombstone"
	tombstoneGate  = "transforms.drop.predicate=tombstone\npredicates=tombstone\n" + tombstoneBlock
	deadLetters    = "errors.deadletterqueue.topic.name=audit-dlq\nerrors.deadletterqueue.context.headers.enable=true"
	avroValues     = "value.converter=io.confluent.connect.avro.AvroConverter"
	registryURL    = "value.converter.schema.registry.url=https://registry.example.com"
	topicDefaults  = "topic.creation.default.partitions=6\ntopic.creation.default.replication.factor=3"
)

// cdc makes an example of a Debezium source of one table, with more lines.
func cdc(lines ...string) []report.ExampleFile {
	return example("source.properties", cdcSource+strings.Join(lines, "\n")+"\n")
}

// pair makes an example of a source and a sink of its topic.
func pair(source []report.ExampleFile, sink string, lines ...string) []report.ExampleFile {
	return append(source, example("sink.properties", sink+strings.Join(lines, "\n")+"\n")...)
}

const (
	cdcSource = "name=crm-cdc\nconnector.class=io.debezium.connector.postgresql.PostgresConnector\ndatabase.hostname=db.example.com\n" +
		"database.user=cdc\ndatabase.dbname=crm\ntopic.prefix=crm\ntable.include.list=public.users\n"
	usersToFile  = "name=users-file\nconnector.class=FileStreamSink\ntopics=crm.public.users\n"
	usersToTable = "name=users-table\nconnector.class=io.confluent.connect.jdbc.JdbcSinkConnector\ntopics=crm.public.users\n" +
		"connection.url=jdbc:postgresql://mart.example.com/mart\ntable.name.format=users\npk.mode=record_key\ndelete.enabled=true\n"

	unwrapType    = "transforms.unwrap.type=io.debezium.transforms.ExtractNewRecordState"
	deleteMode    = "transforms.unwrap.delete.tombstone.handling.mode="
	unwrapRewrite = unwrapType + "\n" + deleteMode + "rewrite"
	rekey         = "transforms.rekey.type=" + kafkaTransforms + "ValueToKey\ntransforms.rekey.fields=email"
	jsonValues    = "value.converter=org.apache.kafka.connect.json.JsonConverter"
	noSchemas     = "value.converter.schemas.enable=false"
	textValues    = "value.converter=org.apache.kafka.connect.storage.StringConverter"
	avroRecords   = avroValues + "\n" + registryURL
)
