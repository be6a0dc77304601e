package change

import (
	"cmp"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/report"
)

var positionLost = Rule{
	Rule: warning(report.Rule{
		ID:      "position-lost",
		Summary: "The connector can no longer resume where it stopped.",
		Explanation: "A source's offsets are filed under its name, and a sink's under its consumer group, which is made from its name. Debezium also " +
			"needs the same topic prefix, slot, publication, server and schema history, and the JDBC source the same mode, query and columns. After such " +
			"an edit the connector reads everything again, skips changes or fails to start. Moving its file is harmless.",
		Before: cdc(usersTable, "slot.name=crm"),
		After:  cdc(usersTable, "slot.name=crm_users"),
	}),
	check: checkPositionLost,
}

const groupKey = "consumer.override.group.id"

func checkPositionLost(p *pass) {
	if p.now.Direction == report.Sink {
		p.checkGroup()
	} else if p.checkName() {
		// It starts over, whatever else changes.
		return
	}
	p.checkOffsetStore()
	shifts := p.shifts(endpoint.Position)
	for i, shift := range shifts {
		// One move, such as to another server or mode, edits several keys for the same harm.
		if i > 0 && shift.Harm == shifts[i-1].Harm {
			continue
		}
		left := p.stranded[p.old.Connector]
		if !shift.Renames {
			left = nil
		}
		p.warn(shift.now.Setting, shift.Noun, shift.words()+", so "+shift.Effect, "%s, so %s%s; %s", shift.words(), shift.Harm, leftBehind(left), shift.Advice).reaching(left)
	}
}

// renamed returns both names, and whether they certainly differ.
func (p *pass) renamed() (old, now connect.Value, differ bool) {
	old, now = p.old.Config.Get(connect.NameKey), p.now.Config.Get(connect.NameKey)
	return old, now, old.Text != "" && now.Text != "" && p.edited(old, now)
}

func (p *pass) checkName() bool {
	old, now, differ := p.renamed()
	if differ {
		p.warn(now.Setting, connect.NameKey, "renamed "+fromTo(old, now)+", so it loses its position and starts over",
			"the name changes %s, and offsets follow the name, so it starts over and may write everything again; keep the name, or create it stopped and copy the old offsets to it through the REST API",
			fromTo(old, now))
	}
	return differ
}

func (p *pass) checkGroup() {
	groupOf := func(c *connect.Connector) connect.Value {
		group := c.Config.Get(groupKey)
		if group.Text == "" {
			group = c.Config.Get(connect.NameKey)
			group.Text, group.Unknown = "connect-"+group.Text, group.Unknown || group.Setting == nil
		}
		return group
	}
	old, now := groupOf(p.old.Connector), groupOf(p.now.Connector)
	if !p.edited(old, now) {
		return
	}
	change, harm := "its consumer group changes "+fromTo(old, now), "reads its topics again from the start"
	if oldName, name, differ := p.renamed(); differ && now.Setting == name.Setting {
		change = "renamed " + fromTo(oldName, name)
	}
	if reset := p.now.Config.Get("consumer.override.auto.offset.reset"); reset.Is("latest") {
		harm = "skips what it has not read yet"
	}
	p.warn(now.Setting, connect.NameKey, change+", so it "+harm,
		"the consumer group changes %s and has no offsets, so the sink %s; set %s to %s, or copy that group's offsets first", fromTo(old, now), harm, groupKey, connect.Quote(old.Text))
}

// checkOffsetStore finds a source whose worker now keeps offsets elsewhere. A topic of its own falls back on the worker's.
func (p *pass) checkOffsetStore() {
	for _, change := range p.settings {
		if (change.key == offsetTopicKey && change.origin == fromWorker || change.key == "offsets.storage.topic" && change.old.Setting != nil) && p.edited(change.old, change.now) {
			p.warn(cmp.Or(change.now.Setting, p.now.Anchor()), offsetTopicKey, "its offsets stay behind in "+connect.Quote(change.old.Text)+", so it starts over",
				"the topic that stores offsets changes %s, so the source starts over and may write everything again; copy the old topic into the new one first", fromTo(change.old, change.now))
		}
	}
}
