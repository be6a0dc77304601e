//go:build jvm

package main

// prediction is a mistake, its correction, and what a rule says that the mistake does.
type prediction struct {
	rule      string
	bad, good pipelineText
	effect    effect
}

// pipelineText holds lines to add to the usual source. With sink, a JDBC sink reads its topic. With
// rival, a second source is already streaming.
type pipelineText struct{ source, sink, rival string }

const (
	unwrapStage = `
		transforms.unwrap.type=io.debezium.transforms.ExtractNewRecordState
		transforms.unwrap.delete.tombstone.handling.mode=rewrite
	`
	maskStage = unwrapStage + `
		transforms.mask.type=org.apache.kafka.connect.transforms.MaskField$Value
		transforms.mask.fields=ssn
	`
	rekeyStage = unwrapStage + `
		transforms.rekey.type=org.apache.kafka.connect.transforms.ValueToKey
		transforms.rekey.fields=email
	`
	routeStage = `
		transforms=route
		transforms.route.type=org.apache.kafka.connect.transforms.RegexRouter
		transforms.route.regex=(.*)
	`
	tagStage = `
		transforms=tag
		transforms.tag.type=org.apache.kafka.connect.transforms.InsertField$Value
		transforms.tag.static.field=origin
	`
	mergeStage = `
		transforms=merge
		transforms.merge.type=io.debezium.transforms.ByLogicalTableRouter
		transforms.merge.topic.regex=(.*)
	`
	markedPredicate = `
		predicates=marked
		predicates.marked.type=org.apache.kafka.connect.transforms.predicates.HasHeaderKey
		predicates.marked.name=skip
	`
	gatedMask = maskAfterward + markedPredicate + "transforms.mask.predicate=marked\n"
	// No table filter applies to a logical message, so it can mark the end when nothing is captured.
	endsWithMessage = `
		message.prefix.exclude.list=none
		publication.autocreate.mode=all_tables
	`
	filterStage = deletingSink + markedPredicate + `
		transforms=drop
		transforms.drop.type=org.apache.kafka.connect.transforms.Filter
	`
	heartbeats    = rekeyStage + "transforms=unwrap,rekey\nheartbeat.interval.ms=100\n"
	noSchemas     = "value.converter=" + jsonConverter + "\nvalue.converter.schemas.enable=false"
	noTombstones  = "\ntombstones.on.delete=false"
	deletingSink  = "delete.enabled=true"
	deleteMode    = "\ntransforms.unwrap.delete.tombstone.handling.mode="
	maskAfterward = maskStage + "transforms=unwrap,mask"
)

func onSource(lines string) pipelineText { return pipelineText{source: lines} }

var predictions = []prediction{
	{"mask-misses-field", onSource(maskStage + "transforms=mask,unwrap" + noTombstones), onSource(maskAfterward + noTombstones), leaks},
	{"transform-not-listed", onSource(maskStage + "transforms=unwrap"), onSource(maskAfterward), leaks},
	{"provider-not-declared", onSource(maskAfterward + "\ntransforms.mask.fields=${env:MASKED}"), onSource(maskAfterward), leaks},
	{"trailing-space", onSource(gatedMask + "transforms.mask.negate= true"), onSource(gatedMask + "transforms.mask.negate=true"), leaks},
	{"removed-key", onSource("column.blacklist=@id.users.ssn"), onSource("column.exclude.list=@id.users.ssn"), leaks},

	{"captures-nothing", onSource(endsWithMessage + "table.include.list=users"), onSource(endsWithMessage + "table.include.list=@id.users"), deliversNothing},
	{"filter-without-predicate", pipelineText{sink: filterStage}, pipelineText{sink: filterStage + "transforms.drop.predicate=marked"}, deliversNothing},
	{"unknown-key", pipelineText{sink: filterStage + "transforms.drop.predicat=marked"}, pipelineText{sink: filterStage + "transforms.drop.predicate=marked"}, deliversNothing},
	{
		"deletes-lost",
		pipelineText{source: unwrapStage + "transforms=unwrap" + deleteMode + "drop", sink: deletingSink},
		pipelineText{source: unwrapStage + "transforms=unwrap" + deleteMode + "tombstone", sink: deletingSink}, keepsDeletedRow,
	},

	{"fails-at-start", onSource(tagStage), onSource(tagStage + "transforms.tag.static.value=crm"), dies("No value specified for static field")},
	{"missing-key", onSource(mergeStage), onSource(mergeStage + "transforms.merge.topic.replacement=all.$1"), dies("ByLogicalTableRouter.configure")},
	{"invalid-replacement", onSource(routeStage + "transforms.route.replacement=cdc.$2"), onSource(routeStage + "transforms.route.replacement=cdc.$1"), dies("No group 2")},
	{"routed-topic-invalid", onSource(routeStage + "transforms.route.replacement=cdc/$1"), onSource(routeStage + "transforms.route.replacement=cdc.$1"), dies("InvalidTopicException")},
	{"transform-fails", onSource(rekeyStage + "transforms=rekey,unwrap"), onSource(rekeyStage + "transforms=unwrap,rekey"), dies("Field does not exist: email")},
	{"converter-fails", onSource("value.converter=org.apache.kafka.connect.converters.ByteArrayConverter"), onSource("value.converter=" + jsonConverter), dies("Invalid schema type for ByteArrayConverter")},
	{"delete-fails", onSource(maskAfterward + deleteMode + "tombstone"), onSource(maskAfterward), dies("for [mask fields], found: null")},
	{"side-record-fails", onSource(heartbeats), onSource(heartbeats + `
		transforms.rekey.predicate=table
		predicates=table
		predicates.table.type=org.apache.kafka.connect.transforms.predicates.TopicNameMatches
		predicates.table.pattern=@id[.].+`), dies("Field does not exist: email")},
	{"connectors-clash", pipelineText{rival: "slot.name=@id"}, pipelineText{rival: "slot.name=@id_rival"}, dies("is active for PID")},

	{"converter-mismatch", pipelineText{source: noSchemas, sink: deletingSink}, pipelineText{sink: deletingSink}, dies(`requires "schema" and "payload" fields`)},
	{"sink-refuses-record", pipelineText{source: noSchemas, sink: deletingSink + "\n" + noSchemas}, pipelineText{sink: deletingSink}, dies("JdbcSinkConnectorTask.put")},
	{"conflicting-settings", pipelineText{sink: deletingSink + "\nprimary.key.mode=none\ninsert.mode=insert"}, pipelineText{sink: deletingSink}, dies("JdbcSinkConnectorConfig.validate")},
}
