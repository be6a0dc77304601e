package report

// Review says what a change does to one connector.
type Review struct {
	// Effect is one sentence of plain text, with the most serious effect first. Names in it stand
	// in double quotes, as in a finding's message.
	Effect string
	// Former is the connector as the base has it, or nil for a new one. Its locations are the base's.
	Former *Connector
	// Settings are the effective settings that differ.
	Settings []SettingChange
	// Records are the probes and samples that come out differently.
	Records []RecordChange
	// Reaches are the other connectors whose input or readers the change alters.
	Reaches []Neighbour
	// Cause is the same for connectors that changed only through one edit elsewhere, such as
	// "debezium 2.7 → 3.2". It is empty when the connector's own settings changed.
	Cause string
}

// SettingChange is an effective setting in the base and in the head.
type SettingChange struct {
	Key string
	// Before and After are nil where the key is unset. Both are "[redacted]" for a secret that changed.
	Before, After *string
	// Origin says where the change comes from if not from the connector, such as "default in debezium 3.2".
	Origin   string
	Location Location
}

// RecordChange is one record sent through both versions.
type RecordChange struct {
	// Title names it, such as `a delete from "public.users"` or "line 3 of orders.sample.csv".
	Title       string
	Differences []Difference
}

// Difference is one aspect of a record, such as its outcome, topic, table, key or a field.
type Difference struct {
	Aspect string
	// Before and After are empty where the record has no such thing.
	Before, After string
}
