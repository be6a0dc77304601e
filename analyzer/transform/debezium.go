package transform

var debeziumTransforms = map[string]builder{}
