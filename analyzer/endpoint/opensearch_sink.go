package endpoint

import "github.com/connectlint/connectlint/analyzer/connect"

func receiveOpenSearch(connector *connect.Connector) *Sink {
	s := newSearchSink(connector.Component)
	if !s.Get("data.stream.enabled").False() || !s.Get("topic.to.existing.resource.mapping").Empty() {
		s.index = func(string) string { return "" }
	}
	return &Sink{Put: s.put, Deletes: s.deletes()}
}

// checkOpenSearch follows OpensearchSinkConnectorConfig.validate.
func checkOpenSearch(c settingsCheck) {
	const method = "index.write.method"
	strategy := c.Get("key.ignore.id.strategy")
	switch upserts := c.Get(method).Is("upsert"); {
	case upserts && c.Get("data.stream.enabled").True():
		c.clash(method, "data.stream.enabled", failsAtStart, "a data stream only appends, so use insert")
	case !strategy.Is("none", "topic.partition.offset"):
	case upserts && c.Get("key.ignore").True():
		c.clash(method, "key.ignore", failsAtStart, "an upsert needs the key as the id, so set key.ignore=false")
	default:
		checkSearchIDs(c, method)
	}
	if c.Get("data.stream.enabled").False() {
		c.ignored("data.stream.prefix", "data.stream.enabled", "enable data streams")
	}
}
