package endpoint

import "fmt"

// jdbcKeyPairs are the keys that mean the same to Confluent's JDBC sink and to Debezium's. The two
// classes share a short name, so configs get copied from one to the other.
var jdbcKeyPairs = [...][2]string{
	{"pk.mode", "primary.key.mode"},
	{"pk.fields", "primary.key.fields"},
	{"auto.create", "schema.evolution"},
	{"auto.evolve", "schema.evolution"},
	{"fields.whitelist", "field.include.list"},
}

// The places in a pair.
const (
	confluentJDBCKey = iota
	debeziumJDBCKey
)

// checkOtherVendorKeys reports the first key of the other sink's whose counterpart is absent. It tells
// whether that is the primary key's mode, which then explains any conflict with the mode.
func checkOtherVendorKeys(c settingsCheck, other int, vendor string) bool {
	for i, pair := range jdbcKeyPairs {
		foreign, own := pair[other], pair[1-other]
		if !c.has(foreign) || c.Get(foreign).Is("none", "false") || !c.Config.Lacks(own) {
			continue
		}
		kind, outcome := NoEffect, "it has no effect"
		if i == 0 && c.Get("insert.mode").Is("upsert") {
			kind, outcome = Conflict, "the upsert has no key and the task fails"
		}
		c.add(kind, fmt.Sprintf("%s belongs to %s JDBC sink, so %s; this one reads %s", foreign, vendor, outcome, own), []string{foreign, own})
		return i == 0
	}
	return false
}
