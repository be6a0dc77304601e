package endpoint

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

const (
	icebergTables  = "iceberg.tables"
	icebergDynamic = "iceberg.tables.dynamic-enabled"
	icebergRoute   = "iceberg.tables.route-field"
)

// receiveIceberg follows SinkWriter, which applies errors.tolerance itself.
func receiveIceberg(connector *connect.Connector) *Sink {
	c := connector.Component
	var tables string
	if listed := c.Get(icebergTables); listed.Filled() && c.Get(icebergRoute).Empty() {
		tables = destination("table", listed.Text)
	}
	return &Sink{Put: func(_ record.Topic, r *record.Record) Verdict {
		switch {
		case r.Value.Value == nil:
			return Verdict{Discarded: true}
		case hasNoFields(r.Value) && c.Config.Get(connect.ToleranceKey).Is("", "none"):
			return refuse(record.NoFields, "", "the value is "+typeInWords(r.Value)+", and a row needs fields", fieldsFix)
		}
		return Verdict{Destination: tables}
	}}
}

// checkIceberg follows IcebergSinkConfig.validate.
func checkIceberg(c settingsCheck) {
	lacksAll := func(test func(key string) bool) bool {
		return !c.Config.Partial && !slices.ContainsFunc(c.Config.Settings, func(s *connect.Setting) bool { return test(s.Key) })
	}
	if lacksAll(func(key string) bool { return strings.HasPrefix(key, "iceberg.catalog.") }) {
		c.conflict("no iceberg.catalog.* key describes the catalog, so " + failsAtStart + "; set iceberg.catalog.type and its options")
	}
	switch dynamic := c.Get(icebergDynamic); {
	case dynamic.True() && c.has(icebergTables):
		c.clash(icebergDynamic, icebergTables, failsAtStart, "keep one of them")
	case dynamic.True():
		c.needs(icebergDynamic, failsAtStart, icebergRoute)
	case dynamic.False() && c.Config.Lacks(icebergTables):
		c.assumingDefault(icebergDynamic).conflict("no table is named, so "+failsAtStart+"; set "+icebergTables+" or "+icebergDynamic, icebergTables, icebergDynamic)
	case dynamic.False() && c.has(icebergRoute) && lacksAll(func(key string) bool { return strings.HasSuffix(key, ".route-regex") }):
		c.noEffect(icebergRoute+" is set and no table has a route-regex, so every record is dropped; set iceberg.table.NAME.route-regex", icebergRoute)
	}
}
