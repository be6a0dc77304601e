//go:build jvm

package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/cmd/connectlint/internal/cluster"
)

// Each run has a schema of its own. It takes a snapshot of one user, deletes that one and adds
// another. A row in the table "last", or else a logical message, then marks the end of the stream.
const (
	createTables = `CREATE SCHEMA @id;
		CREATE USER @id_rival SUPERUSER PASSWORD '` + cluster.Password + `';
		CREATE TABLE @id.users (id int PRIMARY KEY, email text, ssn text);
		CREATE TABLE @id.last (LIKE @id.users INCLUDING ALL);
		CREATE TABLE @id.other (LIKE @id.users INCLUDING ALL);
		CREATE TABLE @id.copy (LIKE @id.users INCLUDING ALL);
		INSERT INTO @id.users VALUES (1, 'deleted@example.com', 'secret-1')`
	changeRows = `DELETE FROM @id.users;
		INSERT INTO @id.users VALUES (2, 'added@example.com', 'secret-2');
		INSERT INTO @id.last VALUES (3, 'last@example.com', '');
		SELECT pg_logical_emit_message(true, 'last', '')`
	isStreaming = `SELECT 1 FROM pg_replication_slots JOIN pg_stat_replication ON pid = active_pid WHERE state = 'streaming' AND slot_name = '%s' AND usename = '%s'`

	usualSource = postgresSource + `
		table.include.list=@id.users,@id.last
		publication.autocreate.mode=filtered
		message.prefix.exclude.list=last
		poll.interval.ms=100
		slot.max.retries=0
		errors.max.retries=0`
	usualRival = usualSource + `
		name=@id_rival
		database.user=@id_rival
		topic.prefix=@id_rival
		publication.name=@id_rival
		table.include.list=@id.other`
	usualSink = `
		name=@id_sink
		connector.class=io.debezium.connector.jdbc.JdbcSinkConnector
		topics=@id.@id.users
		connection.url=jdbc:postgresql://127.0.0.1:@port/postgres
		connection.username=@user
		connection.password=@password
		collection.name.format=@id.copy
		insert.mode=upsert
		primary.key.mode=record_key`
)

// ending is what a pipeline did.
type ending struct {
	// failure is the stack trace of a dead task.
	failure string
	// delivered holds the rows in the sink's table or, with no sink, the values on the users' topic.
	delivered string
}

// effect recognises a harm.
type effect func(ending) bool

func (e ending) works() bool { return e.failure == "" && strings.Contains(e.delivered, "added@") }

func leaks(e ending) bool           { return e.works() && strings.Contains(e.delivered, "secret-2") }
func keepsDeletedRow(e ending) bool { return e.works() && strings.Contains(e.delivered, "deleted@") }
func deliversNothing(e ending) bool { return e == ending{} }
func dies(cause string) effect {
	return func(e ending) bool { return strings.Contains(e.failure, cause) }
}

func testPredictions(t *testing.T, system realSystem) {
	for _, p := range predictions {
		t.Run(p.rule, func(t *testing.T) {
			t.Parallel()
			id := strings.ReplaceAll(p.rule, "-", "_")
			bad, good := system.pipeline(id+"_bad", p.bad), system.pipeline(id+"_good", p.good)
			if found := system.errorsIn(t, bad.configs()...); !slices.ContainsFunc(found, func(f report.Finding) bool { return f.Rule == p.rule }) {
				t.Errorf("the mistake does not get this error:%s", describeFindings(found))
			}
			if found := system.errorsIn(t, good.configs()...); len(found) > 0 {
				t.Errorf("the correction gets errors:%s", describeFindings(found))
			}
			if end := bad.run(t); !p.effect(end) {
				t.Errorf("the mistake has another effect: %+v", end)
			}
			if end := good.run(t); !end.works() || p.effect(end) {
				t.Errorf("the correction does not work: %+v", end)
			}
		})
	}
}

type realPipeline struct {
	realSystem
	id                  string
	source, sink, rival properties
}

func (s realSystem) pipeline(id string, text pipelineText) realPipeline {
	p := realPipeline{realSystem: s, id: id, source: s.parse(id, usualSource, text.source)}
	if text.sink != "" {
		p.sink = s.parse(id, usualSink, text.sink)
	}
	if text.rival != "" {
		p.rival = s.parse(id, usualRival, text.rival)
	}
	return p
}

func (p realPipeline) configs() []properties {
	return slices.DeleteFunc([]properties{p.source, p.sink, p.rival}, func(config properties) bool { return config == nil })
}

func (p realPipeline) sql(t *testing.T, statements string) string {
	t.Helper()
	return p.database.SQL(t, strings.ReplaceAll(statements, "@id", p.id))
}

func (p realPipeline) run(t *testing.T) (end ending) {
	p.sql(t, createTables)
	if p.rival != nil {
		if failure := p.startStreaming(t, p.rival); failure != "" {
			t.Fatal(failure)
		}
	}
	if end.failure = p.runSource(t); end.failure != "" {
		return end
	}
	topic, count := p.topicOf(t, "users")
	if p.sink != nil {
		name := p.sink.text("name")
		p.Create(t, name, p.sink)
		end.failure = p.awaitOrFailure(t, name, "to read its topic", func() bool { return p.Committed(t, name, topic) == count })
		end.delivered = p.sql(t, "TABLE @id.copy")
	} else if count > 0 {
		for _, record := range p.Records(t, topic) {
			end.delivered += string(record.Value) + "\n"
		}
	}
	return end
}

func (p realPipeline) startStreaming(t *testing.T, source properties) (failure string) {
	name := source.text("name")
	p.Create(t, name, source)
	// The user tells this source from a rival on the same slot.
	query := fmt.Sprintf(isStreaming, source.text("slot.name"), source.text("database.user"))
	return p.awaitOrFailure(t, name, "to stream", func() bool { return p.sql(t, query) != "" })
}

func (p realPipeline) runSource(t *testing.T) (failure string) {
	// Stopping the task flushes its producer, so the other topics are then complete too.
	defer p.Delete(t, p.id)
	if failure = p.startStreaming(t, p.source); failure != "" {
		return failure
	}
	p.sql(t, changeRows)
	return p.awaitOrFailure(t, p.id, "to send the last row", func() bool {
		_, count := p.topicOf(t, "last")
		return count > 0 || p.Ends(t)[p.id+".message"] > 0
	})
}

// topicOf finds a table's topic, whatever a router has put before its name.
func (p realPipeline) topicOf(t *testing.T, table string) (topic string, records int64) {
	for topic, end := range p.Ends(t) {
		if strings.HasSuffix(topic, "."+p.id+"."+table) {
			return topic, end
		}
	}
	return "", 0
}
