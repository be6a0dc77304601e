package endpoint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
)

// debezium is what all of Debezium's source connectors share, with one connector's own checks.
func debezium(tasks func(*connect.Connector) Ceiling, own ...func(captureCheck)) Endpoint {
	parts := append([]func(captureCheck){checkCaptureNames, checkQueueSize, checkHistory, checkChannels, checkFilters, checkColumnFilters, checkOutbox}, own...)
	return Endpoint{Emits: debeziumEmits, Claims: debeziumClaims, Tasks: tasks, Check: func(connector *connect.Connector) (problems []Problem) {
		c := captureCheck{settingsCheck{Component: connector.Component, problems: &problems}, captureOf(connector)}
		for _, part := range parts {
			part(c)
		}
		return problems
	}}
}

type captureCheck struct {
	settingsCheck
	capture
}

// checkCaptureNames follows the validators in CommonConnectorConfig and RelationalDatabaseConnectorConfig.
func checkCaptureNames(c captureCheck) {
	for _, name := range []connect.Value{c.prefix(), c.Get("database.hostname")} {
		if name.Setting != nil && name.Filled() && !connect.IsLegalTopic(name.Text) && c.Plugin.Key(name.Setting.Key) != nil {
			c.report(Conflict, name.Setting, nil, `%s, so %s; use only letters, digits, ".", "_" and "-"`, c.shows(name.Setting.Key), isRejected).Assumed = c.beforeTwo()
		}
	}
	const skipped = "skipped.operations"
	if list := c.Config.Get(skipped); list.Setting != nil && !list.Unknown && !namesOperations(list) {
		c.conflict(fmt.Sprintf(`%s, so %s; list the letters c, u, d and t, or write "none" alone`, c.shows(skipped), isRejected), skipped)
	}
	if c.name != "mongodb" {
		checkKeyColumns(c)
	}
}

// namesOperations follows validateSkippedOperation, whose split drops only the empty items at the end.
func namesOperations(list connect.Value) bool {
	return list.Is("none") || !slices.ContainsFunc(strings.Split(strings.TrimRight(list.Text, ","), ","), func(op string) bool {
		return !slices.Contains([]string{"r", "c", "u", "d", "t"}, connect.Trim(op))
	})
}

func checkKeyColumns(c captureCheck) {
	const key = "message.key.columns"
	if value := c.Config.Get(key); value.Setting == nil || value.Unknown {
		return
	}
	for entry := range strings.SplitSeq(strings.TrimRight(c.Get(key).Text, ";"), ";") {
		table, columns, _ := strings.Cut(entry, ":")
		if table == "" || slices.Contains(strings.Split(columns, ","), "") || strings.Contains(columns, ":") {
			c.conflict(fmt.Sprintf(`%s has %s, so %s; write "%s:column,column", with ";" between tables`, key, connect.Quote(entry), isRejected, c.qualifiedForm()), key)
			return
		}
		if cannotMatchDot(table) {
			c.noEffect(fmt.Sprintf("%s names %s, which matches no %s, so the key stays the primary key; qualify the name", key, connect.Quote(table), c.qualifiedForm()), key)
			return
		}
	}
}

func checkQueueSize(c captureCheck) {
	queue, queueKnown := c.Get("max.queue.size").Int()
	batch, batchKnown := c.Get("max.batch.size").Int()
	if queueKnown && batchKnown && queue <= batch {
		c.clash("max.queue.size", "max.batch.size", isRejected, "make the queue larger than a batch")
	}
}

// historyPrefix returns the start of KafkaSchemaHistory's keys, or "" if the history is not certainly in Kafka.
func (d capture) historyPrefix() string {
	store := "schema.history.internal"
	if d.beforeTwo() {
		store = "database.history"
	}
	if class := d.config.Config.Get(store); d.keepsHistory() && (class.Empty() || class.Filled() && strings.Contains(class.Text, ".kafka.history.") || strings.HasSuffix(class.Text, ".KafkaDatabaseHistory")) {
		return store + ".kafka."
	}
	return ""
}

func checkHistory(c captureCheck) {
	prefix := c.historyPrefix()
	if prefix == "" || c.prefix().Setting == nil {
		return
	}
	topic := prefix + "topic"
	missing := slices.DeleteFunc([]string{topic, prefix + "bootstrap.servers"}, func(key string) bool { return !c.Get(key).Empty() })
	if len(missing) > 0 {
		c.report(Conflict, nil, append(missing, "database.history.kafka.topic", "database.history.kafka.bootstrap.servers", "database.server.name"),
			"the schema history has no %s, so the task fails at start; set what is missing", strings.Join(missing, " or "))
	} else if name := c.Get(topic); name.Filled() && c.prefix().Filled() && name.Text == c.prefix().Text && c.Get("include.schema.changes").True() {
		c.report(Conflict, name.Setting, nil, "%s, where schema change events go too, so the history cannot be read back after a restart; give it a topic of its own", c.shows(topic)).Assumed = true
	}
}

// checkChannels finds settings that wait for a switch that is off.
func checkChannels(c captureCheck) {
	if interval := c.Get("heartbeat.interval.ms"); interval.Is("0") && c.name != "mongodb" {
		c.ignored("heartbeat.action.query", "heartbeat.interval.ms", "set an interval")
	}
	if table := c.Get("signal.data.collection"); table.Filled() && !strings.Contains(table.Text, ".") {
		c.noEffect(c.shows("signal.data.collection")+", which is no qualified name, so no signal is ever read; write its full name", "signal.data.collection")
	}
	const signals, notifications = "signal.enabled.channels", "notification.enabled.channels"
	if channels := c.Get(signals); channels.Filled() && !c.beforeTwo() && !c.Versions.Before("2.3") && !slices.Contains(channels.Items(), "kafka") {
		c.ignored("signal.kafka.topic", signals, `add "kafka" to the channels`)
	}
	if channels := c.Get(notifications); channels.Filled() && slices.Contains(channels.Items(), "sink") {
		c.needs(notifications, isRejected, "notification.sink.topic.name")
	}
	const overrides = "snapshot.select.statement.overrides"
	for _, table := range knownItems(c.Get(overrides)) {
		if table != "" && c.Config.Lacks(overrides+"."+table) && len(c.Config.WithPrefix(overrides+".")) == 0 {
			c.noEffect(fmt.Sprintf("%s lists %s with no statement for it, so the snapshot reads the whole table; add the key %s", overrides, connect.Quote(table), connect.Quote(overrides+"."+table)), overrides)
			return
		}
	}
}

// checkOutbox finds a second table before an EventRouter, which fails on any table that lacks the outbox's columns.
func checkOutbox(c captureCheck) {
	at := slices.IndexFunc(c.connector.Transforms, func(t *connect.Component) bool { return t.Is("io.debezium.transforms.outbox.EventRouter") })
	if at < 0 || c.connector.Transforms[at].Gate != nil || slices.ContainsFunc(c.connector.Transforms[:at], mayDropOrReshape) {
		return
	}
	list := c.includes("table")
	tables, _ := c.tables(list)
	isOutbox := func(table Table) bool { return strings.Contains(strings.ToLower(table.Name), "outbox") }
	router := c.connector.Transforms[at]
	const fix = "gate the router with a TopicNameMatches predicate, or capture only the outbox"
	if other := slices.IndexFunc(tables, func(table Table) bool { return !isOutbox(table) }); other >= 0 && slices.ContainsFunc(tables, isOutbox) {
		c.report(OtherTables, router.Class.Setting, nil, "EventRouter also gets the rows of %s, and the first one stops the task unless it has the outbox's columns; %s", connect.Quote(tables[other].qualified()), fix).Cause = list.Setting
	} else if list.Empty() && c.excludes("table").Empty() && c.includes("schema").Empty() && c.includes("database").Empty() && c.Config.Lacks("table.whitelist") && c.Config.Lacks("publication.name") {
		c.report(OtherTables, router.Class.Setting, nil, "with no table.include.list, EventRouter gets the rows of every table, and the first without the outbox's columns stops the task; %s", fix)
	}
}

func mayDropOrReshape(transform *connect.Component) bool {
	return transform.Plugin == nil || transform.Gate != nil || strings.HasSuffix(transform.Plugin.Class, "Filter")
}
