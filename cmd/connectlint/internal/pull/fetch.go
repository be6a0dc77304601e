package pull

import (
	"context"
	"fmt"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

const (
	readCommitted = 1
	// fetchBytes is small because a sample is. A broker sends a larger batch whole.
	fetchBytes = 256 << 10
)

// fetch returns the next records before end, and where to go on from. It does without the library's
// consumer, which cannot tell a tail that was compacted or aborted from one that has yet to arrive.
func (c *Client) fetch(ctx context.Context, p *partition, from, end int64) (records []*kgo.Record, next int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	wanted := kmsg.NewFetchRequestTopicPartition()
	wanted.Partition, wanted.FetchOffset, wanted.PartitionMaxBytes = p.number, from, fetchBytes
	request := kmsg.NewPtrFetchRequest()
	request.IsolationLevel, request.MaxBytes = readCommitted, fetchBytes
	request.Topics = []kmsg.FetchRequestTopic{{Topic: p.topic, TopicID: p.topicID, Partitions: []kmsg.FetchRequestTopicPartition{wanted}}}
	response, err := request.RequestWith(ctx, c.kafka.Broker(int(p.leader)))
	if err != nil {
		return nil, 0, c.explain(p.leaderName(), err)
	}
	if err := topicError(p.topic, response.ErrorCode); err != nil {
		return nil, 0, err
	}
	for _, topic := range response.Topics {
		for _, answer := range topic.Partitions {
			return p.decode(&answer, from, end)
		}
	}
	if response.ThrottleMillis > 0 {
		// Over its quota a client gets an empty answer, and the library holds back the next request.
		return nil, from, nil
	}
	return nil, 0, c.explain(p.leaderName(), errEmptyAnswer)
}

func (p *partition) decode(answer *kmsg.FetchResponseTopicPartition, from, end int64) (records []*kgo.Record, next int64, err error) {
	if err := topicError(p.topic, answer.ErrorCode); err != nil {
		return nil, 0, err
	}
	options := kgo.ProcessFetchPartitionOpts{Topic: p.topic, Partition: p.number, Offset: from, IsolationLevel: kgo.ReadCommitted()}
	fetched, next := kgo.ProcessFetchPartition(options, answer, kgo.DefaultDecompressor(), nil)
	if fetched.Err != nil {
		return nil, 0, fmt.Errorf("reading topic %q at offset %d of partition %d: %w", p.topic, from, p.number, fetched.Err)
	}
	if next <= from {
		return nil, end, nil
	}
	for _, record := range fetched.Records {
		if record.Offset < end {
			records = append(records, record)
		}
	}
	return records, next, nil
}

// first reads up to limit records from the start.
func (c *Client) first(ctx context.Context, p *partition, limit int) ([]*kgo.Record, error) {
	var records []*kgo.Record
	for from := p.start; from < p.end && len(records) < limit; {
		fetched, next, err := c.fetch(ctx, p, from, p.end)
		if err != nil {
			return nil, err
		}
		records, from = append(records, fetched...), next
	}
	return records[:min(limit, len(records))], nil
}

// last reads back in growing steps, because an offset need not hold a record.
func (c *Client) last(ctx context.Context, p *partition, limit int) ([]*kgo.Record, error) {
	var records []*kgo.Record
	for end, step := p.end, int64(limit); end > p.start && len(records) < limit; step *= 2 {
		from := max(p.start, end-step)
		var earlier []*kgo.Record
		for next := from; next < end; {
			fetched, after, err := c.fetch(ctx, p, next, end)
			if err != nil {
				return nil, err
			}
			earlier, next = tail(append(earlier, fetched...), limit), after
		}
		records, end = append(earlier, records...), from
	}
	return tail(records, limit), nil
}

// at reads one record for each of the sorted offsets: the first at or after it that is not taken yet.
func (c *Client) at(ctx context.Context, p *partition, offsets []int64) ([]*kgo.Record, error) {
	var records []*kgo.Record
	for next := p.start; len(records) < len(offsets) && next < p.end; {
		fetched, after, err := c.fetch(ctx, p, max(next, offsets[len(records)]), p.end)
		if err != nil {
			return nil, err
		}
		for _, record := range fetched {
			if len(records) < len(offsets) && record.Offset >= offsets[len(records)] {
				records = append(records, record)
			}
		}
		next = after
	}
	return records, nil
}

func tail(records []*kgo.Record, count int) []*kgo.Record {
	return records[max(0, len(records)-count):]
}
