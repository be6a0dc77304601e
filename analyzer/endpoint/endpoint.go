// Package endpoint knows what each connector does at its own end of the pipeline: the records that
// a source emits, those that a sink accepts, and the settings that do not go together.
package endpoint

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// Endpoint is what we know of one connector class. Any part may be nil.
type Endpoint struct {
	// Emits returns a probe for each kind of record that a source's settings enable, on each topic.
	Emits func(*connect.Connector) []Probe
	// Receives starts a sink's task.
	Receives func(*connect.Connector) *Sink
	// Check finds what the connector's own validate() and start() would, and what they let pass.
	Check func(*connect.Connector) []Problem
	// Claims returns what a source must not share with another connector.
	Claims func(*connect.Connector) []Claim
	// Tasks tells how many tasks the connector can use.
	Tasks func(*connect.Connector) Ceiling
}

// Of returns what is known of a connector's class.
func Of(connector *connect.Connector) Endpoint {
	if plugin := connector.Component.Plugin; plugin != nil {
		return known[plugin.Class]
	}
	return Endpoint{}
}

// Event is a kind of record. Its text reads well after "a".
type Event string

// The kinds of record. The last three carry no user data.
const (
	Row          Event = "row"
	Delete       Event = "delete"
	Tombstone    Event = "tombstone"
	Heartbeat    Event = "heartbeat"
	SchemaChange Event = "schema change"
	Transaction  Event = "transaction marker"
)

// Removes tells whether the event stands for a deleted row.
func (e Event) Removes() bool { return e == Delete || e == Tombstone }

// Probe is a record as a source emits it, with unknown values for what the files do not show.
type Probe struct {
	Event  Event
	Record record.Record
	// Setting is the one that causes it: the table list for a row, the interval for a heartbeat. It may be nil.
	Setting *connect.Setting
}

// Sink is a sink's task.
type Sink struct {
	// Put takes a sample or a probe. consumed is the topic that it was read from, before any routing.
	Put func(consumed record.Topic, r *record.Record) Verdict
	// Deletes is the setting with which the sink asks for deletes, or nil.
	Deletes *connect.Setting
}

// Verdict is what a sink does with a record. The zero value means that it writes it, as far as we can tell.
type Verdict struct {
	// Fault is set when the sink certainly refuses. Its Key is one of the connector's own.
	Fault *record.Fault
	// Swallowed is set in place of Fault when the sink's own tolerance drops the record.
	Swallowed *record.Fault
	// Reported tells that the refusal goes to the errant record reporter, if there is one, and so
	// falls under errors.tolerance. Any other refusal stops the task.
	Reported bool
	// Deleted tells that the sink removes the row, or may. Discarded tells that it ignores the record.
	Deleted, Discarded bool
	// Destination is the table, index or path, such as `table "orders"`. It is empty if unknown.
	Destination string
}
