package endpoint

import (
	"fmt"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
)

func checkPostgres(c captureCheck) {
	const slot, plugin = "slot.name", "plugin.name"
	if name := c.Get(slot); name.Filled() && (len(name.Text) > 63 || strings.Trim(name.Text, "abcdefghijklmnopqrstuvwxyz0123456789_") != "") {
		c.conflict(fmt.Sprintf("%s, so %s; use up to 63 lower-case letters, digits and underscores", c.shows(slot), isRejected), slot)
	}
	c.checkExclusive("message.prefix")
	// With both of these lists and no table filter, Selectors consults only the schemas.
	if c.includes("schema").Empty() && c.excludes("schema").Empty() || c.includes("table").Filled() {
		c.checkAbsentLevel("database", c.Get(plugin).Is("pgoutput") && c.Get(publicationMode).Is("filtered"))
	}
	if c.Get(plugin).Is("decoderbufs") {
		c.ignored("publication.name", plugin, `set it to "pgoutput"`)
	}
}

const publicationMode = "publication.autocreate.mode"

func checkBinlog(c captureCheck) {
	c.checkAbsentLevel("schema", false)
	const includes, excludes, precision = "gtid.source.includes", "gtid.source.excludes", "time.precision.mode"
	if c.sets(includes) && c.sets(excludes) {
		c.clash(excludes, includes, isRejected, "keep one of them")
	}
	if mode := c.Config.Get(precision); mode.Filled() && mode.Setting.Value == "adaptive" {
		c.conflict(fmt.Sprintf(`%s, which this connector no longer supports, so %s; use "adaptive_time_microseconds"`, c.shows(precision), isRejected), precision)
	}
}

func checkOracle(c captureCheck) {
	if c.Get("database.hostname").Empty() && c.Get("database.url").Empty() {
		c.conflict("neither database.hostname nor database.url is set, so "+isRejected+"; set one of them", "database.hostname", "database.url")
	}
	c.checkExclusive("log.mining.username")
}

func checkDebeziumMongo(c captureCheck) {
	checkMongoAddress(c.settingsCheck, "mongodb.connection.string")
}

func sqlServerTasks(c *connect.Connector) Ceiling { return onePerItem(c, "database.names") }
