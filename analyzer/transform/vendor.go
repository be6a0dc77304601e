package transform

var vendorTransforms = map[string]builder{
	"com.tigergraph.kafka.connect.transformations.TigergraphAvroWithSchemaRegistryTransformation":    newTigerGraphWithRegistry,
	"com.tigergraph.kafka.connect.transformations.TigergraphAvroWithoutSchemaRegistryTransformation": newTigerGraphWithoutRegistry,
}
