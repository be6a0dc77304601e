package convert

var kafkaConverters = map[string]builder{}
