package endpoint

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// poller is Confluent's JDBC source, or Aiven's fork of it.
type poller struct {
	Source
	connector *connect.Connector
}

func (p poller) query() connect.Value { return p.first("query", "query.masked") }

// jdbcSourceEmits follows TableQuerier: a struct, with no key, partition or timestamp.
func jdbcSourceEmits(c *connect.Connector) (probes []Probe) {
	p := poller{SourceOf(c), c}
	prefix := p.config.Get("topic.prefix")
	list, patterns := p.Selection()
	add := func(topic record.Topic, table string, cause *connect.Setting) {
		probes = append(probes, Probe{Row, record.Record{Topic: topic, Value: unseen(p.rowOf(table))}, cause})
	}
	if query := p.query(); query.Text != "" {
		add(namedTopic(prefix), "", query.Setting)
		return probes
	}
	tables, complete := polledTables(list, patterns)
	for _, table := range tables {
		add(namedTopic(prefix, literal(table)), table, list.Setting)
	}
	if list.Unknown || p.query().Unknown && tables == nil {
		add(unknownTopic, "", list.Setting)
	} else if !complete {
		add(topicsAfter(JoinTopic(prefix), ".+"), "", list.Setting)
	}
	return probes
}

// rowOf returns what is known of a table's columns. The name is empty for a query or an unknown table.
func (p poller) rowOf(table string) *record.Schema {
	return &record.Schema{Type: record.StructType, Name: table, Rest: record.Rest{Open: true}}
}

// polledTables returns the bare names in a list, and whether there can be no others.
func polledTables(list connect.Value, patterns bool) (tables []string, complete bool) {
	complete = list.Filled()
	for _, item := range list.Items() {
		if patterns {
			item = lastWord(item)
		} else if !hasPlaceholder(item) {
			item = bareTable(item)
		}
		if item == "" || isWildcard(item) || hasPlaceholder(item) || len(tables) == maxTopicsFollowed {
			complete = false
		} else if !slices.Contains(tables, item) {
			tables = append(tables, item)
		}
	}
	return tables, complete
}

func bareTable(name string) string {
	return strings.Trim(name[strings.LastIndexByte(name, '.')+1:], "\"`[]")
}

func isWildcard(name string) bool { return strings.ContainsAny(name, "*%|") }
