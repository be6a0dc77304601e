package endpoint

import (
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

const aivenTableMapping = "topics.to.tables.mapping"

func receiveAivenJDBC(connector *connect.Connector) *Sink {
	s := newJDBCSink(connector.Component)
	mapping := s.Get(aivenTableMapping)
	s.table = func(topic string) string { return aivenTable(s.Component, mapping, topic) }
	task := s.task()
	task.Put = func(consumed record.Topic, r *record.Record) Verdict {
		if topic := exactName(r.Topic); topic != "" && mapping.Filled() && s.table(topic) == "" {
			return refuse(record.BadData, aivenTableMapping, aivenTableMapping+" has no table for "+connect.Quote(topic), "map every topic")
		}
		if r.Value.Value == nil && s.deletes.False() && s.mode.Is("record_key", "kafka") {
			// Alone, it is written as a row that has only its key.
			r.Assume("it shares a batch with a row")
		}
		return s.put(consumed, r)
	}
	return task
}

// aivenTable follows JdbcDbWriter.generateTableNameFor.
func aivenTable(c *connect.Component, mapping connect.Value, topic string) string {
	normalize := c.Get("table.name.normalize")
	if !mapping.Empty() || normalize.Unknown {
		name, _ := mappedName(knownItems(mapping), topic)
		return name
	}
	name := fillTopic(c.Get("table.name.format"), topic)
	if normalize.True() {
		return strings.NewReplacer(".", "_", "-", "_").Replace(name)
	}
	return name
}

func checkAivenJDBC(c settingsCheck) {
	if c.Get("pk.mode").Is("none") && c.Get("pk.fields").Filled() && !c.Get("delete.enabled").True() {
		c.since("6.12").clash("pk.fields", "pk.mode", isRejected, "set pk.mode to record_key or record_value, or remove it")
		return
	}
	checkJDBCSink(c)
}
