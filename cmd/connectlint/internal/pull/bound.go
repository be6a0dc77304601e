package pull

import (
	"context"
	"errors"
	"strconv"
	"time"
)

// Bound is one end of a range: an offset or a time. The zero value leaves that end open.
type Bound struct {
	// value is an offset, or milliseconds since 1970.
	value        int64
	given, timed bool
}

// UnmarshalText reads an offset, an RFC 3339 time, a date in UTC, or a duration before now.
func (b *Bound) UnmarshalText(text []byte) error {
	if offset, err := strconv.ParseUint(string(text), 10, 63); err == nil {
		*b = Bound{value: int64(offset), given: true}
		return nil
	}
	when, err := time.Parse(time.RFC3339, string(text))
	if err != nil {
		when, err = time.Parse(time.DateOnly, string(text))
	}
	if ago, notDuration := time.ParseDuration(string(text)); notDuration == nil && ago >= 0 {
		when, err = time.Now().Add(-ago), nil
	}
	if err != nil {
		return errors.New("give an offset (1200), a time (2026-05-01T09:00:00Z), a date (2026-05-01) or an age (90m)")
	}
	*b = Bound{value: max(0, when.UnixMilli()), given: true, timed: true}
	return nil
}

// narrow finds a partition's ends, and moves them in to the range.
func (c *Client) narrow(ctx context.Context, p *partition, from, until Bound) (err error) {
	if p.start, err = c.offsetAt(ctx, p, earliest); err != nil {
		return err
	}
	if p.end, err = c.offsetAt(ctx, p, latest); err != nil {
		return err
	}
	if p.start, err = c.resolve(ctx, p, from, p.start); err != nil {
		return err
	}
	p.end, err = c.resolve(ctx, p, until, p.end)
	return err
}

func (c *Client) resolve(ctx context.Context, p *partition, bound Bound, open int64) (offset int64, err error) {
	if !bound.given {
		return open, nil
	}
	if offset = bound.value; bound.timed {
		if offset, err = c.offsetAt(ctx, p, bound.value); offset < 0 {
			offset = p.end
		}
	}
	return max(p.start, min(offset, p.end)), err
}
