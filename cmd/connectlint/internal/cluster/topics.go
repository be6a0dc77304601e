//go:build jvm

package cluster

import (
	"context"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"
)

// CreateTopic makes a topic with one partition, and waits until it can be used.
func (c *Cluster) CreateTopic(t testing.TB, topic string) {
	t.Helper()
	_, err := c.AdminClient.CreateTopic(t.Context(), 1, 1, nil, topic)
	must(t, err)
	c.Await(t, "a leader of "+topic, func() bool {
		ends, err := c.AdminClient.ListEndOffsets(t.Context(), topic)
		return err == nil && ends.Error() == nil
	})
}

// Produce writes records to partition 0 of a topic, and fills in their offsets and timestamps.
func (c *Cluster) Produce(t testing.TB, topic string, records ...*kgo.Record) {
	t.Helper()
	for _, record := range records {
		record.Topic = topic
	}
	must(t, c.Client.ProduceSync(t.Context(), records...).FirstErr())
}

// Records returns what partition 0 of a topic holds now. The topic must have no transactions.
func (c *Cluster) Records(t testing.TB, topic string) []*kgo.Record {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	ends, err := c.AdminClient.ListEndOffsets(ctx, topic)
	must(t, err)
	must(t, ends.Error())
	reader, err := kgo.NewClient(kgo.SeedBrokers(c.Open), kgo.DisableFetchSessions(),
		kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{topic: {0: kgo.NewOffset().AtStart()}}))
	must(t, err)
	defer reader.Close()
	var records []*kgo.Record
	for next := int64(0); next < ends[topic][0].Offset; {
		fetches := reader.PollFetches(ctx)
		must(t, fetches.Err())
		for record := range fetches.RecordsAll() {
			records, next = append(records, record), record.Offset+1
		}
	}
	return records
}

// Ends returns the end offset of partition 0 of each topic that has a leader.
func (c *Cluster) Ends(t testing.TB) map[string]int64 {
	t.Helper()
	// A topic that is being created gives an error, and is left out.
	listed, _ := c.AdminClient.ListEndOffsets(t.Context())
	ends := map[string]int64{}
	for topic, partitions := range listed {
		if end, found := partitions[0]; found && end.Err == nil {
			ends[topic] = end.Offset
		}
	}
	return ends
}

// Committed returns how far a sink has got in partition 0 of a topic, or 0.
func (c *Cluster) Committed(t testing.TB, sink, topic string) int64 {
	t.Helper()
	offsets, _ := c.AdminClient.FetchOffsets(t.Context(), "connect-"+sink) // The group may not exist yet.
	return offsets[topic][0].At
}
