package transform

var vendorTransforms = map[string]builder{
	"io.confluent.connect.transforms.Drop":             configured(newDrop),
	"io.confluent.connect.transforms.ExtractTopic":     configured(newExtractTopic),
	extractTopicHeader:                                 configured(newExtractTopic),
	"io.confluent.connect.transforms.TombstoneHandler": configured(newTombstoneHandler),

	"com.tigergraph.kafka.connect.transformations.TigergraphAvroWithSchemaRegistryTransformation":    newTigerGraphWithRegistry,
	"com.tigergraph.kafka.connect.transformations.TigergraphAvroWithoutSchemaRegistryTransformation": newTigerGraphWithoutRegistry,
}
