package pull

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/twmb/franz-go/pkg/kgo"
	"golang.org/x/sync/errgroup"
)

// Choice says which of a topic's records to take.
type Choice struct {
	Limit int
	// Pick is newest, oldest or random. If empty it is oldest for a range with a start, else newest.
	Pick        string
	From, Until Bound
	Seed        uint64
}

// Sample reads from one topic. The records are in time order, as far as each partition's own order allows.
func (c *Client) Sample(ctx context.Context, topic string, choice Choice) ([]*kgo.Record, error) {
	partitions, err := c.partitions(ctx, topic)
	if err != nil {
		return nil, err
	}
	_, err = each(ctx, partitions, func(ctx context.Context, p *partition) ([]*kgo.Record, error) {
		return nil, c.narrow(ctx, p, choice.From, choice.Until)
	})
	switch {
	case err != nil:
		return nil, err
	case choice.Pick == "random":
		return c.random(ctx, partitions, choice)
	case choice.Pick == "oldest", choice.Pick == "" && choice.From.given:
		records, err := each(ctx, partitions, func(ctx context.Context, p *partition) ([]*kgo.Record, error) { return c.first(ctx, p, choice.Limit) })
		return records[:min(choice.Limit, len(records))], err
	}
	return c.newest(ctx, partitions, choice.Limit)
}

func (c *Client) newest(ctx context.Context, partitions []*partition, limit int) ([]*kgo.Record, error) {
	records, err := each(ctx, partitions, func(ctx context.Context, p *partition) ([]*kgo.Record, error) { return c.last(ctx, p, limit) })
	return tail(records, limit), err
}

// random draws offsets. Where too few of them lead to a record, the newest records fill the sample up.
func (c *Client) random(ctx context.Context, partitions []*partition, choice Choice) ([]*kgo.Record, error) {
	offsets := drawOffsets(partitions, choice)
	records, err := each(ctx, partitions, func(ctx context.Context, p *partition) ([]*kgo.Record, error) { return c.at(ctx, p, offsets[p]) })
	if err != nil || len(records) == choice.Limit {
		return records, err
	}
	spare, err := c.newest(ctx, partitions, choice.Limit)
	place := func(r *kgo.Record) [2]int64 { return [2]int64{int64(r.Partition), r.Offset} }
	taken := map[[2]int64]*kgo.Record{}
	for _, record := range append(records, spare...) {
		if len(taken) < choice.Limit {
			taken[place(record)] = record
		}
	}
	return inTimeOrder(slices.Collect(maps.Values(taken))), err
}

// drawOffsets gives every offset of the topic the same chance, by Floyd's algorithm.
func drawOffsets(partitions []*partition, choice Choice) map[*partition][]int64 {
	var total int64
	for _, p := range partitions {
		total += p.end - p.start
	}
	random, drawn := rand.New(rand.NewPCG(choice.Seed, 0)), map[int64]bool{}
	for top := max(0, total-int64(choice.Limit)); top < total; top++ {
		if position := random.Int64N(top + 1); drawn[position] {
			drawn[top] = true
		} else {
			drawn[position] = true
		}
	}
	offsets, positions := map[*partition][]int64{}, slices.Sorted(maps.Keys(drawn))
	var before int64
	for _, p := range partitions {
		for ; len(positions) > 0 && positions[0] < before+p.end-p.start; positions = positions[1:] {
			offsets[p] = append(offsets[p], p.start+positions[0]-before)
		}
		before += p.end - p.start
	}
	return offsets
}

// each reads a few partitions at a time, and merges their records.
func each(ctx context.Context, partitions []*partition, read func(context.Context, *partition) ([]*kgo.Record, error)) ([]*kgo.Record, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	records := make([][]*kgo.Record, len(partitions))
	for i, p := range partitions {
		group.Go(func() (err error) {
			records[i], err = read(ctx, p)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return inTimeOrder(slices.Concat(records...)), nil
}

// inTimeOrder counts a record as no older than the one before it, since producers' clocks differ.
func inTimeOrder(records []*kgo.Record) []*kgo.Record {
	slices.SortFunc(records, func(a, b *kgo.Record) int {
		return cmp.Or(cmp.Compare(a.Partition, b.Partition), cmp.Compare(a.Offset, b.Offset))
	})
	times, latest := make(map[*kgo.Record]int64, len(records)), map[int32]int64{}
	for _, record := range records {
		latest[record.Partition] = max(latest[record.Partition], record.Timestamp.UnixMilli())
		times[record] = latest[record.Partition]
	}
	slices.SortStableFunc(records, func(a, b *kgo.Record) int { return cmp.Compare(times[a], times[b]) })
	return records
}
