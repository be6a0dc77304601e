package endpoint

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// receiveHTTP follows Aiven's HttpSinkTask and RecordValueConverter.
func receiveHTTP(connector *connect.Connector) *Sink {
	batching := connector.Component.Get("batching.enabled")
	return &Sink{Put: func(_ record.Topic, r *record.Record) Verdict {
		if r.Value.Value == nil {
			return refuse(record.NullData, "", "the value is null, which this sink never sends", dropTombstonesFix)
		}
		if hasNoFields(r.Value) && dataType(r.Value) != record.String {
			verdict := refuse(record.NoFields, "", "the value is "+typeInWords(r.Value)+", and the sink sends only a string, a struct or a map", "read it with StringConverter")
			verdict.Reported = !batching.True()
			return verdict
		}
		// The URL is no destination to show, since a webhook's is a secret.
		return Verdict{}
	}}
}

// checkHTTPSink follows HttpSinkConfig.validate.
func checkHTTPSink(c settingsCheck) {
	const kind, header = "http.authorization.type", "http.headers.authorization"
	switch value := c.Get(kind); {
	case value.Is("static"):
		c.needs(kind, failsAtStart, header)
	case value.Is("oauth2"):
		c.needs(kind, failsAtStart, "oauth2.access.token.url", "oauth2.client.id", "oauth2.client.secret")
	case value.Is("none") && c.has(header) && (c.Get(header).Filled() || isProvided(c.Get(header))):
		c.conflict(c.shows(kind)+" while "+header+" is set, so "+failsAtStart+"; set the type to static", kind, header)
	}
	if c.Get("batching.enabled").True() && c.Get(connect.ToleranceKey).Is("all") {
		c.clash("batching.enabled", connect.ToleranceKey, failsAtStart, "turn one of them off")
	}
	if c.Get("http.proxy.host").Filled() {
		c.needs("http.proxy.host", failsAtStart, "http.proxy.port")
	}
	if c.Get("batching.enabled").False() {
		c.ignored("batch.max.size", "batching.enabled", "enable batching")
	}
}

// isProvided tells whether an unknown value comes from a config provider, and not from a variable that may be blank.
func isProvided(value connect.Value) bool {
	return strings.Contains(value.Text, "${") && strings.Contains(value.Text, ":")
}
