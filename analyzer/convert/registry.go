package convert

var registryConverters = map[string]builder{}

// Schemas stands in for a schema registry. A nil one has no schemas.
type Schemas struct{}
