package github

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"
)

const (
	maxAttempts    = 3
	attemptTimeout = 30 * time.Second
	// A runner is paid for by the minute, so a whole run waits no longer than this for GitHub.
	waitBudget = 150 * time.Second
	// GitHub asks for a minute's wait after a rate limit that names no time.
	defaultLimitWait = time.Minute
	// GitHub asks for a second between writes when there are many. An ordinary run stays under the burst.
	writeBurst, writePace = 10, time.Second
)

// retrier is the transport that waits out rate limits and repeats what is safe to repeat.
type retrier struct {
	next     http.RoundTripper
	workflow *Workflow

	mu     sync.Mutex
	writes int
	// waited is the length of all waits, counting those that overlap once; the last ends at resume.
	waited time.Duration
	resume time.Time
}

func (r *retrier) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodGet {
		r.paceWrite()
	}
	for attempt := 1; ; attempt++ {
		response, body, err := r.send(request)
		limited := err == nil && isRateLimit(response, body)
		// A POST that failed may have been applied, so only its caller can tell what to send again.
		transient := (err != nil || response.StatusCode >= 500) && request.Method != http.MethodPost
		if attempt == maxAttempts || !limited && !transient || request.Context().Err() != nil {
			return response, err
		}
		delay := time.Duration(attempt) * 250 * time.Millisecond
		if limited {
			delay = limitDelay(response.Header, attempt)
		}
		if !r.reserve(delay) {
			return response, err
		}
		if limited {
			r.workflow.Logf("GitHub's rate limit was reached; trying again in %s. There is nothing to do.", delay.Round(time.Second))
		}
		time.Sleep(delay)
	}
}

// send reads the whole reply, so that one that is cut short fails here, where it can be repeated.
func (r *retrier) send(original *http.Request) (*http.Response, []byte, error) {
	ctx, cancel := context.WithTimeout(original.Context(), attemptTimeout)
	defer cancel()
	request := original.Clone(ctx)
	if original.GetBody != nil {
		var err error
		if request.Body, err = original.GetBody(); err != nil {
			return nil, nil, err
		}
	}
	response, err := r.next.RoundTrip(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	if isRateLimit(response, body) {
		// One status for every kind of limit, so that no caller takes it for a missing permission.
		response.StatusCode = http.StatusTooManyRequests
	}
	return response, body, nil
}

func (r *retrier) paceWrite() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.writes++; r.writes > writeBurst {
		time.Sleep(writePace)
	}
}

// reserve takes a wait out of the budget, if it fits.
func (r *retrier) reserve(delay time.Duration) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	extra := delay - max(time.Until(r.resume), 0)
	if r.waited+extra > waitBudget {
		return false
	}
	if extra > 0 {
		r.waited, r.resume = r.waited+extra, time.Now().Add(delay)
	}
	return true
}

func isRateLimit(response *http.Response, body []byte) bool {
	if response.StatusCode != http.StatusForbidden {
		return response.StatusCode == http.StatusTooManyRequests
	}
	return response.Header.Get("Retry-After") != "" || response.Header.Get("X-RateLimit-Remaining") == "0" ||
		bytes.Contains(body, []byte("rate limit"))
}

// limitDelay follows the order in GitHub's "Rate limits for the REST API".
func limitDelay(header http.Header, attempt int) time.Duration {
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		return time.Duration(seconds) * time.Second
	}
	reset, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64)
	if err == nil && header.Get("X-RateLimit-Remaining") == "0" {
		return max(time.Until(time.Unix(reset+1, 0)), 0)
	}
	return defaultLimitWait << (attempt - 1)
}
