package endpoint

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

// Resource is a kind of thing that two connectors must not share.
type Resource struct {
	// Noun names it, and Key is what to change, in a message.
	Noun, Key string
	Harm      string
	// Fatal tells that sharing one certainly stops a task or loses data.
	Fatal bool
}

// Claim is one connector's hold on a resource. Two clash if their resource, scope and name are equal.
// A connector makes no claim on a name, or a server, that is unknown.
type Claim struct {
	Resource *Resource
	// Scope is where the name must be unique, such as a server's address.
	Scope, Name string
	// Setting is nil for a default.
	Setting *connect.Setting
	// Use lets connectors share the resource if it is equal and not empty.
	Use string
	// Host is the server that the connector talks to, if known.
	Host string
	// Work is nil for a sink.
	Work *Work
}

// Work says what a source copies, so that variants of one connector can be told from neighbours.
type Work struct {
	From, To string
	// Tables are sorted, and empty for all of them.
	Tables []string
}

// Overlaps tells whether two sources read some of the same tables. Either may be nil.
func (w *Work) Overlaps(other *Work) bool {
	if w == nil || other == nil || w.From != other.From {
		return false
	}
	return len(w.Tables) == 0 || len(other.Tables) == 0 || slices.ContainsFunc(w.Tables, func(table string) bool {
		_, shared := slices.BinarySearch(other.Tables, table)
		return shared
	})
}

// ClaimsOf returns a connector's own claims, and those that Connect makes for it.
func ClaimsOf(c *connect.Connector) []Claim {
	if claims := Of(c).Claims; claims != nil {
		return claims(c)
	}
	if c.Direction == report.Sink && !c.Managed {
		return groupClaims(c)
	}
	return nil
}

var consumerGroup = Resource{Noun: "consumer group", Key: "consumer.override.group.id", Harm: "they split the partitions of a topic that both read, so each misses records"}

// groupClaims has one claim for each topic, since a group's members compete only for the same one.
func groupClaims(c *connect.Connector) (claims []Claim) {
	group, brokers := c.Config.Get(consumerGroup.Key), c.Config.Get("consumer.override.bootstrap.servers")
	if group.Empty() && c.Config.Get(connect.NameKey).Filled() {
		group.Text = "connect-" + c.Name
	}
	if !group.Filled() || brokers.Unknown {
		return nil
	}
	topics := knownItems(c.Config.Get(connect.TopicsKey))
	if regex := c.Config.Get(connect.TopicsRegexKey); regex.Filled() {
		topics = append(topics, regex.Text)
	}
	for _, topic := range topics {
		claims = append(claims, Claim{Resource: &consumerGroup, Scope: strings.TrimSpace(brokers.Text + " " + topic), Name: group.Text, Setting: group.Setting})
	}
	return claims
}
