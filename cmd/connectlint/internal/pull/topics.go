package pull

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"

	"github.com/twmb/franz-go/pkg/kmsg"
)

// ErrNoTopic means that the cluster has no topic of that name.
var ErrNoTopic = errors.New("does not exist")

// partition is the part of one that can be sampled: the offsets from start up to end.
type partition struct {
	topic      string
	topicID    [16]byte
	number     int32
	leader     int32
	address    string
	start, end int64
}

// metadata describes the topics, or all that the user may see if there are none.
func (c *Client) metadata(ctx context.Context, topics ...string) (*kmsg.MetadataResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	request := kmsg.NewPtrMetadataRequest()
	request.AllowAutoTopicCreation = false
	for _, topic := range topics {
		request.Topics = append(request.Topics, kmsg.MetadataRequestTopic{Topic: &topic})
	}
	response, err := request.RequestWith(ctx, c.kafka)
	if err != nil {
		return nil, c.explain(c.brokers, err)
	}
	return response, nil
}

// Topics lists the topics that the user may see, in order, without Kafka's own.
func (c *Client) Topics(ctx context.Context) ([]string, error) {
	response, err := c.metadata(ctx)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, topic := range response.Topics {
		if topic.Topic != nil && !topic.IsInternal {
			names = append(names, *topic.Topic)
		}
	}
	slices.Sort(names)
	return names, nil
}

func (c *Client) partitions(ctx context.Context, name string) ([]*partition, error) {
	response, err := c.metadata(ctx, name)
	if err != nil {
		return nil, err
	}
	addresses := map[int32]string{}
	for _, broker := range response.Brokers {
		addresses[broker.NodeID] = net.JoinHostPort(broker.Host, strconv.Itoa(int(broker.Port)))
	}
	var partitions []*partition
	for _, topic := range response.Topics {
		if err := topicError(name, topic.ErrorCode); err != nil {
			return nil, err
		}
		for _, p := range topic.Partitions {
			if addresses[p.Leader] == "" {
				return nil, fmt.Errorf("partition %d of topic %q has no leader just now; try again", p.Partition, name)
			}
			partitions = append(partitions, &partition{topic: name, topicID: topic.TopicID, number: p.Partition, leader: p.Leader, address: addresses[p.Leader]})
		}
	}
	slices.SortFunc(partitions, func(a, b *partition) int { return int(a.number - b.number) })
	return partitions, nil
}

// The times that ListOffsets reads as a partition's two ends.
const (
	latest   = -1
	earliest = -2
)

// offsetAt finds the first offset at or after a time. It is negative if there is none.
func (c *Client) offsetAt(ctx context.Context, p *partition, millis int64) (int64, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	wanted := kmsg.NewListOffsetsRequestTopicPartition()
	wanted.Partition, wanted.Timestamp = p.number, millis
	request := kmsg.NewPtrListOffsetsRequest()
	request.IsolationLevel = readCommitted
	request.Topics = []kmsg.ListOffsetsRequestTopic{{Topic: p.topic, Partitions: []kmsg.ListOffsetsRequestTopicPartition{wanted}}}
	response, err := request.RequestWith(ctx, c.kafka.Broker(int(p.leader)))
	if err != nil {
		return 0, c.explain(p.leaderName(), err)
	}
	for _, topic := range response.Topics {
		for _, found := range topic.Partitions {
			return found.Offset, topicError(p.topic, found.ErrorCode)
		}
	}
	return 0, c.explain(p.leaderName(), errEmptyAnswer)
}

var errEmptyAnswer = errors.New("its answer leaves the partition out")

// leaderName says where the address comes from, since only the cluster's own network may know it.
func (p *partition) leaderName() string {
	return fmt.Sprintf("%s (which the cluster advertises for %q)", p.address, p.topic)
}
