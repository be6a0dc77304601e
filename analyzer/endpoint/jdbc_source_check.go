package endpoint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
)

const (
	incrementingKey = "incrementing.column.name"
	timestampKey    = "timestamp.column.name"
)

var (
	formerPollKeys = []string{"table.whitelist", "table.blacklist", incrementingKey, timestampKey}
	newerPollKeys  = []string{"table.include.list", "table.exclude.list", "incrementing.column.mapping", "timestamp.columns.mapping"}
)

type pollCheck struct {
	settingsCheck
	poller
}

// jdbcSource is what Confluent's connector and Aiven's share, with one's own checks.
func jdbcSource(own func(pollCheck)) Endpoint {
	return Endpoint{Emits: jdbcSourceEmits, Tasks: jdbcSourceTasks, Check: func(connector *connect.Connector) (problems []Problem) {
		c := pollCheck{settingsCheck{Component: connector.Component, problems: &problems}, poller{SourceOf(connector), connector}}
		for _, part := range []func(pollCheck){own, checkPolledTables, checkTracking, checkQuery, checkBulk} {
			part(c)
		}
		return problems
	}}
}

func jdbcSourceTasks(c *connect.Connector) Ceiling {
	if (poller{SourceOf(c), c}).query().Filled() {
		return Ceiling{Tasks: 1, Why: "a query in one task"}
	}
	return onePerItem(c, "table.whitelist")
}

func (c pollCheck) tracks(kind string) bool {
	return c.Get("mode").Is(kind, "timestamp+incrementing")
}

// firstSet returns the first of the keys that is certainly not blank, or "".
func (c pollCheck) firstSet(keys ...string) string {
	if at := slices.IndexFunc(keys, c.sets); at >= 0 {
		return keys[at]
	}
	return ""
}

func (c pollCheck) lacksAll(keys ...string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return !c.Get(key).Empty() })
}

// checkConfluentPoll follows JdbcSourceConnectorValidation.
func checkConfluentPoll(c pollCheck) {
	if c.Get("mode").Empty() {
		c.conflict(`mode is not set, so the connector cannot poll; choose "bulk", "incrementing", "timestamp" or "timestamp+incrementing"`, "mode")
	}
	if c.sets("query") && c.sets("query.masked") {
		c.conflict("query.masked is set beside query, so "+isRejected+"; keep one of them", "query.masked", "query")
	}
	if !c.query().Empty() {
		return
	}
	switch former, newer := c.firstSet(formerPollKeys...), c.firstSet(newerPollKeys...); {
	case former != "" && newer != "":
		c.since("10.9").conflict(fmt.Sprintf("%s cannot be mixed with %s, so %s; use either table.whitelist and the column names, or table.include.list and the mappings", newer, former, isRejected), newer, former)
	case newer != "":
		checkMappings(c)
	case c.lacksAll(formerPollKeys...) && c.lacksAll(newerPollKeys...) && c.Get("mode").Filled():
		c.since("10.9").conflict("a connector with no query and no table filter is rejected; set table.include.list", "table.include.list", "table.whitelist", "query")
	case c.sets("table.whitelist"):
		c.ignored("table.blacklist", "table.whitelist", "take its tables out of that list")
	}
}

func checkMappings(c pollCheck) {
	if c.sets("table.exclude.list") {
		c.since("10.9").needs("table.exclude.list", isRejected, "table.include.list")
	}
	for i, kind := range []string{"incrementing", "timestamp"} {
		if mapping := newerPollKeys[2+i]; c.tracks(kind) {
			c.since("10.9").needs("mode", isRejected, mapping)
		} else if c.sets(mapping) && c.Get("mode").Filled() {
			c.since("10.9").clash(mapping, "mode", isRejected, "remove the mapping, or change the mode")
		}
	}
}

func checkAivenPoll(c pollCheck) {
	if c.sets("table.whitelist") && c.sets("table.blacklist") {
		c.clash("table.blacklist", "table.whitelist", failsAtStart, "keep one of them")
	}
}

// checkPolledTables follows TableMonitorThread.
func checkPolledTables(c pollCheck) {
	list, patterns := c.Selection()
	if !list.Filled() || !c.query().Empty() {
		return
	}
	qualified := map[string]string{}
	for _, item := range list.Items() {
		name := bareTable(item)
		switch other := qualified[name]; {
		case patterns && item != "" && cannotMatchDot(item) && !strings.Contains(c.Get("connection.url").Text, "sqlite"):
			c.report(NotCaptured, list.Setting, nil, "table.include.list has %s, but an item must match a table's qualified name, so it is not read; write %s", connect.Quote(item), connect.Quote(`.*\.`+item)).Assumed = true
		case patterns:
			continue
		case isWildcard(item):
			c.report(NotCaptured, list.Setting, nil, "table.whitelist has %s, but its items are names and not patterns, so no table matches it; list each table", connect.Quote(item)).Assumed = true
		case other != "" && other != item && strings.Count(other, ".") == strings.Count(item, "."):
			c.report(Conflict, list.Setting, nil, "%s and %s would share a topic, so the connector fails if both exist; give each its own connector", connect.Quote(other), connect.Quote(item)).Assumed = true
		default:
			qualified[name] = item
			continue
		}
		return
	}
}

func checkTracking(c pollCheck) {
	if c.tracks("incrementing") && c.query().Filled() {
		c.needs("mode", "the connector cannot poll, as a query has no table in which to find the column", incrementingKey)
	}
	if c.tracks("timestamp") && c.lacksAll(timestampKey) && c.lacksAll(newerPollKeys...) {
		c.report(BrokenQuery, c.Get("mode").Setting, []string{timestampKey}, "%s with no %s, so the connector cannot tell which rows changed; name the column", c.shows("mode"), timestampKey).Assumed = true
	}
	query := c.query()
	for _, key := range c.trackingKeys() {
		value := c.Get(key)
		for _, column := range value.Items() {
			switch {
			case key == incrementingKey && len(value.Items()) > 1:
				c.report(BrokenQuery, value.Setting, nil, "%s, which is read as one column's name, so every poll fails; name a single column", c.shows(key))
			case strings.Contains(column, ".") && !query.Unknown && !quotesName(query.Text, column):
				c.report(BrokenQuery, value.Setting, nil, "%s is read as one name, which no column of the result has, so every poll fails; write %s, and wrap a join in a subquery",
					connect.Quote(column), connect.Quote(bareTable(column)))
			case query.Filled() && isIdentifier(column) && outlineSQL(query.Text).lacksColumn(column):
				c.report(BrokenQuery, value.Setting, nil, "the query returns no column %s, so the connector cannot read its offset from a row and fails; select it under that name", connect.Quote(column)).Cause = query.Setting
			default:
				continue
			}
			return
		}
	}
}

// trackingKeys returns the keys of the known columns that this mode puts in its WHERE clause.
func (c pollCheck) trackingKeys() (keys []string) {
	if c.tracks("incrementing") && c.sets(incrementingKey) {
		keys = append(keys, incrementingKey)
	}
	if c.tracks("timestamp") && c.sets(timestampKey) {
		keys = append(keys, timestampKey)
	}
	return keys
}

func quotesName(query, name string) bool {
	return strings.Contains(query, name+`"`) || strings.Contains(query, name+"`") || strings.Contains(query, name+"]") || strings.Contains(query, name+"'")
}

// checkQuery never shows the query, which may be masked.
func checkQuery(c pollCheck) {
	query := c.query()
	if query.Setting == nil || !c.has(query.Setting.Key) {
		return
	}
	key := query.Setting.Key
	if filter := c.firstSet("table.whitelist", "table.blacklist", "table.include.list", "table.exclude.list"); filter != "" && query.Filled() && c.Plugin.Key(filter) != nil {
		c.report(Conflict, c.Config.Setting(filter), nil, "%s is set beside %s, so the connector cannot start; keep one of them", filter, key).Assumed = slices.Contains(newerPollKeys, filter)
	}
	if c.Get("topic.prefix").Empty() && len(c.connector.Transforms) == 0 && c.Config.Get(connect.TransformsKey).Empty() {
		c.report(Conflict, query.Setting, []string{"topic.prefix"}, "a query's rows go to the topic named by topic.prefix, which is empty, so none can be written; set it to the topic's whole name")
	}
	if query.Filled() && (c.tracks("incrementing") && c.has(incrementingKey) || c.tracks("timestamp") && c.has(timestampKey)) {
		if tail := outlineSQL(query.Text).tail; tail != "" {
			c.report(BrokenQuery, query.Setting, nil, `mode %s appends its own WHERE and ORDER BY after the query's %s, so every poll is invalid SQL; wrap it as "SELECT * FROM (...) t"`, connect.Quote(c.Get("mode").Text), tail)
		}
	}
}

func checkBulk(c pollCheck) {
	const hour = 3_600_000 // A longer interval shows that snapshots are meant.
	if c.Get("mode").Is("bulk") {
		for _, column := range []string{"incrementing.column.name", "timestamp.column.name"} {
			if c.sets(column) {
				c.noEffect(`mode "bulk" ignores `+column+", so every row is sent again on every poll; use an incremental mode, or remove the column", "mode", column)
				return
			}
		}
	}
	if interval, known := c.Get("poll.interval.ms").Int(); c.Get("mode").Is("bulk") && known && interval < hour {
		c.report(Repeats, c.Get("mode").Setting, nil, `mode "bulk" sends every row again each %d ms, so the topic fills with duplicates; track a column with another mode, or raise poll.interval.ms`, interval)
	}
}
