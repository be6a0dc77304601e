package endpoint

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
)

// debeziumClaims lists what two connectors must not share.
func debeziumClaims(c *connect.Connector) (claims []Claim) {
	d := captureOf(c)
	host, port := d.config.Get("database.hostname"), d.config.Get("database.port")
	common := Claim{}
	if host.Filled() {
		common.Host = strings.ToLower(host.Text)
	}
	outer, inner := d.levels()
	tables := slices.Sorted(slices.Values(patternsOf(d.includes(inner))))
	common.Work = &Work{From: host.Text + " " + d.first("database.names", "database.dbname").Text + " " + d.includes(outer).Text, To: d.prefix().Text, Tables: tables}
	add := func(resource *Resource, name connect.Value, scope, use string) {
		if claim := common; name.Filled() {
			claim.Resource, claim.Scope, claim.Name, claim.Setting, claim.Use = resource, scope, name.Text, name.Setting, use
			claims = append(claims, claim)
		}
	}
	add(&topicPrefix, d.prefix(), d.name, "")
	if prefix := d.historyPrefix(); prefix != "" {
		add(&historyTopic, d.config.Get(prefix+"topic"), d.config.Get(prefix+"bootstrap.servers").Text, "")
	}
	if !host.Filled() || !port.Filled() || d.config.Get("snapshot.mode").Is("initial_only") {
		return claims
	}
	switch server := common.Host + ":" + port.Text; d.name {
	case "mysql", "mariadb":
		add(&serverID, d.config.Get("database.server.id"), server, "")
	case "postgresql":
		add(&replicationSlot, d.config.Get("slot.name"), server, "")
		if database, use := d.config.Get("database.dbname"), d.publicationUse(common.Work); database.Filled() && use != "" {
			add(&publication, d.config.Get("publication.name"), server+"/"+database.Text, use)
		}
	}
	return claims
}

// publicationUse says what a connector makes of its publication, or is empty if we cannot tell.
func (d capture) publicationUse(work *Work) string {
	tables := strings.Join(append([]string{work.From, d.excludes("schema").Text, d.excludes("table").Text}, work.Tables...), " ")
	switch mode := d.config.Get(publicationMode); {
	case !d.config.Get("plugin.name").Is("pgoutput") || mode.Unknown:
		return ""
	case !mode.Is("filtered"):
		return "as it is"
	case d.config.Config.Partial || hasPlaceholder(tables):
		return ""
	}
	return tables
}

var (
	replicationSlot = Resource{Noun: "replication slot", Key: "slot.name", Fatal: true, Harm: "a slot has one reader, so the second cannot stream"}
	serverID        = Resource{Noun: "server id", Key: "database.server.id", Fatal: true, Harm: "the database drops one reader whenever the other connects"}
	publication     = Resource{Noun: "publication", Key: "publication.name", Fatal: true, Harm: `"filtered" mode sets its tables at each start, so one of them fails or stops getting changes`}
	historyTopic    = Resource{Noun: "schema history topic", Key: "history topic", Harm: "their DDL is mixed, so either may fail to recover after a restart"}
	topicPrefix     = Resource{Noun: "topic prefix", Key: "topic.prefix", Harm: "their metrics have one name, and their side topics and any tables of one name are mixed"}
)
