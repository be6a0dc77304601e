package endpoint

const (
	moveOffsets   = "stop the connector, and set its offsets through the REST API before it resumes"
	pollHarm      = "the stored offset no longer means the same thing, and rows may be skipped or read again"
	pollEffect    = "rows may be skipped or read again"
	otherLogHarm  = "the stored position may point into another server's log, and changes can be skipped"
	otherLogFix   = "if it is not the same database under a new address, reset the offsets and take a new snapshot"
	mayMissEffect = "changes can be skipped"
)

// Debezium's terms. Its offsets are filed under the topic prefix.
var (
	capturePrefix = Term{
		Noun: "topic prefix", Renames: true, keys: []string{"topic.prefix", "database.server.name", "mongodb.name"},
		Effect: "it loses its position and writes new topics",
		Harm:   "the connector loses its position, starts over as a new one would, and writes new topics",
		Advice: "to rename only the topics, keep the prefix and add a RegexRouter",
	}
	captureSlot = Term{
		Noun: "replication slot", keys: []string{"slot.name"}, Effect: "it loses its place in the database's log",
		Harm:   "the new slot lacks the stored position: the task refuses to start or skips changes, and the old slot fills the database's disk",
		Advice: "reset the offsets to take a new snapshot, then drop the old slot",
	}
	capturePublication = Term{
		Noun: "publication", keys: []string{"publication.name"}, Effect: mayMissEffect,
		Harm:   "changes made before the new one existed, or to tables that it lacks, are skipped or stop the task",
		Advice: "create it first with the same tables, and let the connector catch up before you switch",
	}
	captureHistory = Term{
		Noun: "schema history topic", keys: []string{"schema.history.internal.kafka.topic", "database.history.kafka.topic"},
		Effect: "it cannot recover its table definitions", Harm: "the connector cannot recover its table definitions, and fails when it restarts",
		Advice: `copy the old topic into the new one, or start once with snapshot.mode "recovery" while no table changes`,
	}
	captureHost     = Term{Noun: "database host", keys: []string{"database.hostname"}, Effect: mayMissEffect, Harm: otherLogHarm, Advice: otherLogFix}
	captureAddress  = Term{Noun: "database address", keys: []string{"mongodb.connection.string", "database.url"}, Effect: mayMissEffect, Harm: otherLogHarm, Advice: otherLogFix}
	captureDatabase = Term{
		Noun: "database", keys: []string{"database.dbname"}, Effect: "the new one gets no snapshot",
		Harm: "the stored position belongs to the old one, and the new one gets no snapshot", Advice: "reset the offsets, or add a second connector",
	}
	captureKeys     = Term{Risk: Identity, Noun: "list of key columns", keys: []string{"message.key.columns"}}
	decimalMode     = Term{Risk: Encoding, Noun: "encoding of decimals", keys: []string{"decimal.handling.mode"}}
	timeMode        = Term{Risk: Encoding, Noun: "encoding of times", keys: []string{"time.precision.mode"}}
	binaryMode      = Term{Risk: Encoding, Noun: "encoding of binary columns", keys: []string{"binary.handling.mode"}}
	captureFailures = Term{Risk: Loss, Noun: "an event that cannot be read", keys: []string{"event.processing.failure.handling.mode"}, Lossy: []string{"warn", "skip", "ignore"}}
)

// The terms of other sources.
var (
	pollMode           = Term{Noun: "mode", keys: []string{"mode"}, Effect: pollEffect, Harm: pollHarm, Advice: moveOffsets}
	incrementingColumn = Term{Noun: "incrementing column", keys: []string{"incrementing.column.name"}, Effect: pollEffect, Harm: pollHarm, Advice: moveOffsets}
	timestampColumn    = Term{Noun: "timestamp column", keys: []string{"timestamp.column.name"}, Effect: pollEffect, Harm: pollHarm, Advice: moveOffsets}
	pollQuery          = Term{
		Noun: "query", Effect: "older rows are not read again",
		Harm:   "the stored offset belongs to the old one: older rows that only the new one selects are never read, and old records keep their columns",
		Advice: "if they matter, stop the connector and reset its offsets",
	}
	pollAddress    = Term{Noun: "database", keys: []string{"connection.url"}, Effect: pollEffect, Harm: pollHarm, Advice: otherLogFix}
	numericMapping = Term{Risk: Encoding, Noun: "encoding of decimals", keys: []string{"numeric.mapping"}}

	mirrorAlias = Term{
		Noun: "source cluster's alias", Renames: true, keys: []string{"source.cluster.alias"}, Effect: "every topic is copied again",
		Harm: "the offsets filed under the old one are lost, and every topic is copied again", Advice: "keep the alias, or " + moveOffsets,
	}
	mirrorPolicy      = Term{Risk: Place, Noun: "replication policy", Shown: true, keys: []string{"replication.policy.class"}}
	sourceFile        = Term{Noun: "file", keys: []string{"file"}, Effect: "it is read from its start", Harm: "it is read from its start", Advice: "if the file only moved, " + moveOffsets}
	offsetPartition   = startsOver("offset partition", "offset.partition.name")
	watchedDatabase   = startsOver("database", "database")
	watchedCollection = startsOver("collection", "collection")
	sourceTopic       = Term{Risk: Place, Noun: "topic", keys: []string{"kafka.topic", "topic", "topic.prefix"}}
)

func startsOver(noun, key string) Term {
	return Term{Noun: noun, keys: []string{key}, Effect: "it loses its position", Harm: "the stored position no longer applies, and changes can be skipped or read again", Advice: moveOffsets}
}

// sinkTerms go by key alone, because many sinks that we do not know use the same names.
var sinkTerms = []*Term{
	{Risk: Identity, Noun: "source of the primary key", keys: []string{"pk.mode", "primary.key.mode"}},
	{Risk: Identity, Noun: "primary key", keys: []string{"pk.fields", "primary.key.fields"}},
	{Risk: Identity, Noun: "choice of document ids", keys: []string{"key.ignore", "document.id.strategy"}},
	{Risk: Place, Noun: "table", Shown: true, keys: []string{"table.name.format", "collection.name.format", "snowflake.topic2table.map", "topic2TableMap", "iceberg.tables"}},
	{Risk: Place, Noun: "database", keys: []string{"database", "snowflake.database.name", "defaultDataset", "db.name"}},
	{Risk: Place, Noun: "schema", keys: []string{"snowflake.schema.name"}},
	{Risk: Place, Noun: "collection", Shown: true, keys: []string{"collection"}},
	{Risk: Place, Noun: "bucket", keys: []string{"s3.bucket.name", "aws.s3.bucket.name", "gcs.bucket.name", "azblob.container.name"}},
	{Risk: Place, Noun: "folder", keys: []string{"topics.dir", "aws.s3.prefix", "file.name.prefix"}},
	{Risk: Place, Noun: "partitioner", keys: []string{"partitioner.class"}},
	{Risk: Place, Noun: "layout of paths", keys: []string{"path.format", "file.name.template"}},
	{Risk: Place, Noun: "partition field", keys: []string{"partition.field.name"}},
	{Risk: Encoding, Noun: "file format", keys: []string{"format.class", "format.output.type"}},
	{Risk: Loss, Noun: "a document that is refused", keys: []string{"behavior.on.malformed.documents"}, Lossy: []string{"ignore", "warn"}},
	{Risk: Loss, Noun: "a record that cannot be converted", keys: []string{"drop.invalid.message"}, Lossy: []string{"true"}},
	{Risk: Loss, Noun: "a write that fails", keys: []string{"mongo.errors.tolerance", "behavior.on.error"}, Lossy: []string{"all", "ignore", "log"}},
}

var sinkAddress = Term{Risk: Place, Noun: "target system", keys: []string{"connection.url", "connection.uri"}}
