package transform

var vendorTransforms = map[string]builder{}
