package endpoint

var known = map[string]Endpoint{}
