package transform

const (
	kafka        = "Kafka"
	kafkaPackage = "org.apache.kafka.connect.transforms."
)

var kafkaTransforms = map[string]builder{
	kafkaPackage + "Cast":               configured(newCast),
	kafkaPackage + "DropHeaders":        configured(newDropHeaders),
	kafkaPackage + "ExtractField":       configured(newExtractField),
	kafkaPackage + "Filter":             configured(newFilter),
	kafkaPackage + "Flatten":            configured(newFlatten),
	kafkaPackage + "HeaderFrom":         configured(newHeaderFrom),
	kafkaPackage + "HoistField":         configured(newHoistField),
	kafkaPackage + "InsertField":        configured(newInsertField),
	kafkaPackage + "InsertHeader":       configured(newInsertHeader),
	kafkaPackage + "MaskField":          configured(newMaskField),
	kafkaPackage + "RegexRouter":        configured(newRegexRouter),
	kafkaPackage + "ReplaceField":       configured(newReplaceField),
	kafkaPackage + "SetSchemaMetadata":  configured(newSetSchemaMetadata),
	kafkaPackage + "TimestampConverter": configured(newTimestampConverter),
	kafkaPackage + "TimestampRouter":    configured(newTimestampRouter),
	kafkaPackage + "ValueToKey":         configured(newValueToKey),
}

var predicates = map[string]func(*options) Predicate{
	kafkaPackage + "predicates.HasHeaderKey":      newHasHeaderKey,
	kafkaPackage + "predicates.RecordIsTombstone": newRecordIsTombstone,
	kafkaPackage + "predicates.TopicNameMatches":  newTopicNameMatches,
}
