package endpoint

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

// Risk is what an edit to a running connector's setting can cost.
type Risk uint8

// The risks.
const (
	// Position means that the stored offsets no longer apply.
	Position Risk = iota
	// Identity means that rows are told apart in another way.
	Identity
	// Place means that data goes somewhere else.
	Place
	// Encoding means that the same data is written in another way.
	Encoding
	// Loss means that failures are skipped.
	Loss
)

// Stake is a setting on which a running connector's state or output rests, and that no probe shows.
type Stake struct {
	*Term
	// Value is reduced to the part that matters, such as the server and the database of a URL.
	connect.Value
}

// Term is a kind of stake. A connector has at most one stake of each.
type Term struct {
	Risk Risk
	// Noun names it in a sentence, and Effect says in a few words what an edit does.
	Noun, Effect string
	// Harm and Advice are for a finding. They may be empty for a risk other than Position.
	Harm, Advice string
	// Renames tells that an edit also renames the topics, and Shown that the probes show its whole effect.
	Renames, Shown bool
	// Lossy are the values that skip failures.
	Lossy []string

	keys []string
}

// Stakes lists a connector's stakes.
func Stakes(c *connect.Connector) []Stake {
	source := SourceOf(c)
	switch {
	case c.Direction == report.Sink:
		return append(source.stakes(sinkTerms), source.addressStake(&sinkAddress)...)
	case source.Shape == ChangeEvents:
		return captureOf(c).stakes()
	case source.Shape == TableRows:
		return poller{source, c}.stakes()
	case source.Shape == MirroredBytes:
		return source.stakes([]*Term{&mirrorAlias, &mirrorPolicy})
	case source.Shape == TextLines:
		return source.stakes([]*Term{&sourceFile})
	case c.Component.Is("com.mongodb.kafka.connect.MongoSourceConnector") && c.Config.Get("offset.partition.name").Text == "":
		return source.stakes([]*Term{&offsetPartition, &watchedDatabase, &watchedCollection})
	}
	return source.stakes([]*Term{&offsetPartition, &sourceTopic})
}

func (s Source) stakes(terms []*Term) []Stake {
	stakes := make([]Stake, len(terms))
	for i, term := range terms {
		value := s.first(term.keys...)
		value.Text = strings.Join(value.Items(), ",")
		stakes[i] = Stake{term, value}
	}
	return stakes
}

// addressStake leaves a URL's credentials and options out, since they name no other server.
func (s Source) addressStake(term *Term) []Stake {
	url := s.first(term.keys...)
	address, _, _ := strings.Cut(url.Text, "?")
	if scheme, rest, found := strings.Cut(address, "://"); found {
		address = scheme + "://" + rest[strings.LastIndexByte(rest, '@')+1:]
	} else {
		address = address[strings.LastIndexByte(address, '@')+1:]
	}
	parts := strings.Split(address, ";")
	parts = append(parts[:1], slices.DeleteFunc(parts[1:], func(option string) bool { return !strings.HasPrefix(strings.ToLower(option), "database") })...)
	url.Text = strings.TrimSuffix(strings.Join(parts, ";"), "/")
	return []Stake{{term, url}}
}

func (d capture) stakes() []Stake {
	terms := []*Term{&capturePrefix, &captureHost, &captureDatabase, &captureKeys, &decimalMode, &timeMode, &binaryMode, &captureFailures}
	if d.name == "postgresql" {
		terms = append(terms, &captureSlot)
	}
	if d.name == "postgresql" && d.config.Get("plugin.name").Is("pgoutput") {
		terms = append(terms, &capturePublication)
	}
	if d.keepsHistory() {
		terms = append(terms, &captureHistory)
	}
	return append(d.Source.stakes(terms), d.addressStake(&captureAddress)...)
}

// stakes follows TimestampIncrementingTableQuerier. Bulk mode stores no offset.
func (p poller) stakes() []Stake {
	mode := p.config.Get("mode")
	stakes := p.Source.stakes([]*Term{&pollMode, &numericMapping})
	if mode.Is("bulk") {
		return stakes
	}
	if strings.Contains(mode.Text, "incrementing") {
		stakes = append(stakes, p.Source.stakes([]*Term{&incrementingColumn})...)
	}
	if strings.Contains(mode.Text, "timestamp") {
		stakes = append(stakes, p.Source.stakes([]*Term{&timestampColumn})...)
	}
	query := p.query()
	query.Text = strings.Join(strings.Fields(query.Text), " ")
	return append(append(stakes, Stake{&pollQuery, query}), p.addressStake(&pollAddress)...)
}
