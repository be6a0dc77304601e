package flow

import (
	"fmt"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/dryrun"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// These bound the work when many sinks subscribe to everything, or many sources share a topic.
const (
	maxTopicsPerSink  = 200
	maxProbesPerTopic = 60
)

// sinkRun follows probes through one sink.
type sinkRun struct {
	*Route
	pipeline     *dryrun.Pipeline
	local, wider *topicSet
	// declared are the topics of the settings: its environment's, then everyone's.
	declared [2]*topicSet
}

func (r *Route) followSink(index topicIndex) {
	run := sinkRun{r, r.start(), index.local[r.Environment], index.wider[r.Environment.Wider()], [2]*topicSet{index.declared[r.Environment.Name], index.declared[""]}}
	r.Deletes = run.pipeline.Deletes()
	listed, regex := r.Config.Get(connect.TopicsKey), r.Config.Get(connect.TopicsRegexKey)
	r.SeesAllTopics = listed.Filled() && regex.Text == ""
	for _, name := range listed.Items() {
		if !connect.IsLegalTopic(name) || listed.Unknown && len(connect.Placeholders(connect.TopicsKey, name)) > 0 {
			r.SeesAllTopics = false
			run.readUnwritten(record.Topic{Kind: record.UnknownTopic})
		} else if !run.read(name) {
			run.readUnwritten(record.Exact(name))
			if writer := run.local.nearest(name); writer != nil && !slices.Contains(listed.Items(), writer.Written.Topic.Name) {
				r.Missed = append(r.Missed, Miss{name, writer})
			}
		}
	}
	if regex.Filled() {
		topics := slices.Concat(run.local.matching(regex.Text), run.declared[0].matching(regex.Text), run.declared[1].matching(regex.Text))
		slices.Sort(topics)
		topics = slices.Compact(topics)
		if len(topics) == 0 && literalPrefix(regex.Text) != "" {
			topics = run.wider.matching(regex.Text)
		}
		for _, name := range topics {
			run.read(name)
		}
		// A wide pattern also takes in the topics of examples that were never meant for this sink.
		r.Journeys = weighRivals(r.Journeys)
	}
	if r.Journeys == nil && regex.Filled() {
		run.readUnwritten(record.Topic{Name: regex.Text, Kind: record.PatternTopic})
	} else if r.Journeys == nil {
		run.readUnwritten(record.Topic{Kind: record.UnknownTopic})
	}
}

// read consumes what the visible writers put on a topic, and tells whether there are any.
func (s *sinkRun) read(topic string) bool {
	written, remote, declared := s.local.written(topic), false, false
	for _, set := range s.declared {
		// What the settings say outweighs a connector that only may write the topic.
		if stated := set.written(topic); stated != nil && !declared && (written == nil || written[0].Written.Topic.Kind != record.ExactTopic) {
			written, declared = stated, true
		}
	}
	if written == nil {
		written, remote = s.wider.written(topic), true
		if slices.ContainsFunc(written, func(other *Journey) bool { return other.Route != written[0].Route }) {
			return false
		}
	}
	var journeys []*Journey
	for _, upstream := range written[:min(len(written), maxProbesPerTopic)] {
		// Two files with one connector name are alternatives, and never run together.
		if upstream.Route.Name == s.Name {
			continue
		}
		message := upstream.Written
		if remote || message.Topic.Kind != record.ExactTopic && !declared {
			message.Assumptions = append(slices.Clip(message.Assumptions), writes(upstream, topic))
		}
		message.Topic = record.Exact(topic)
		journeys = append(journeys, s.consume(upstream.Probe.Event, message, upstream))
	}
	for _, journey := range weighRivals(journeys) {
		s.Journeys = append(s.Journeys, journey)
		if link := (Link{journey.Upstream.Route, topic}); len(s.Neighbours) == 0 || s.Neighbours[len(s.Neighbours)-1] != link {
			s.Neighbours = append(s.Neighbours, link)
		}
	}
	return journeys != nil
}

func writes(upstream *Journey, topic string) string {
	return fmt.Sprintf("%s writes %s", connect.Quote(upstream.Route.Name), connect.Quote(topic))
}

// weighRivals handles a topic with several writers, as in a folder of variants. When the sink
// suits one of them, the others may never run beside it.
func weighRivals(journeys []*Journey) []*Journey {
	if !slices.ContainsFunc(journeys, func(other *Journey) bool { return other.Origin().Route != journeys[0].Origin().Route }) {
		return journeys
	}
	troubled, suited := map[*Route]bool{}, map[string]bool{}
	for _, journey := range journeys {
		writer := journey.Origin().Route
		troubled[writer] = troubled[writer] || journey.Stop.Fault != nil
	}
	for writer, hasFault := range troubled {
		if !hasFault {
			suited[writer.Name] = true
		}
	}
	return slices.DeleteFunc(journeys, func(journey *Journey) bool {
		writer := journey.Origin().Route
		if troubled[writer] && len(suited) > 0 {
			journey.Record.Assume(writes(journey.Origin(), journey.Probe.Record.Topic.Name))
		}
		return troubled[writer] && suited[writer.Name]
	})
}

var unseenPayload = record.Payload{Format: record.UnknownFormat, Data: record.Data{Value: &record.Unknown{NotNull: true}}}

// readUnwritten makes up the probes of a topic with no visible writer, shaped by the sink's own converters.
func (s *sinkRun) readUnwritten(topic record.Topic) {
	message := record.Message{Topic: topic, Key: unseenPayload, Value: unseenPayload, MoreHeaders: true}
	s.Journeys = append(s.Journeys, s.consume(endpoint.Row, message, nil))
	if s.Deletes != nil {
		message.Value = record.Payload{}
		s.Journeys = append(s.Journeys, s.consume(endpoint.Tombstone, message, nil))
	}
}

func (s *sinkRun) consume(event endpoint.Event, message record.Message, upstream *Journey) *Journey {
	// The broker gives every record these.
	unseen := record.Number{Presence: record.Present, Unknown: true}
	message.Partition, message.Offset, message.Timestamp = unseen, unseen, unseen
	probe := endpoint.Probe{Event: event, Record: record.Record{Topic: message.Topic}}
	return &Journey{Route: s.Route, Probe: probe, Upstream: upstream, Trace: s.pipeline.Consume(message)}
}

// Untraced returns the first stage that kept a probe from reaching an outcome, or nil.
func (r *Route) Untraced() *dryrun.Stop {
	for _, journey := range r.Journeys {
		if journey.Outcome == report.UnknownOutcome && journey.Stop.Fault == nil {
			return &journey.Stop
		}
	}
	return nil
}
