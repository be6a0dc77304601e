package github

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// fixedReply answers every request alike, with no network, so that the clock can be a fake one.
type fixedReply struct {
	status int
	body   string
}

func (f fixedReply) RoundTrip(*http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	recorder.WriteHeader(f.status)
	recorder.Body.WriteString(f.body)
	return recorder.Result(), nil
}

func TestWaits(t *testing.T) {
	limited := fixedReply{http.StatusForbidden, "You have exceeded a secondary rate limit"}
	for name, c := range map[string]struct {
		reply    fixedReply
		requests int
		want     time.Duration
	}{
		"a limit that names no time":     {limited, 1, time.Minute},
		"the budget is for the run":      {limited, 5, 2 * time.Minute},
		"a missing permission is final":  {fixedReply{http.StatusForbidden, "not accessible"}, 1, 0},
		"a failed POST is not repeated":  {fixedReply{http.StatusBadGateway, ""}, 1, 0},
		"writes past a burst are spaced": {fixedReply{http.StatusOK, ""}, writeBurst + 3, 3 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			r := &retrier{next: c.reply, workflow: NewWorkflow(nil, io.Discard)}
			start := time.Now()
			for range c.requests {
				if _, err := r.RoundTrip(httptest.NewRequest(http.MethodPost, "/", nil)); err != nil {
					t.Fatal(err)
				}
			}
			if got := time.Since(start); got != c.want {
				t.Errorf("%s: waited %s, want %s", name, got, c.want)
			}
		})
	}
}

func TestRedirectsKeepTheTokenOnItsHost(t *testing.T) {
	var followed []string
	first := []*http.Request{httptest.NewRequest(http.MethodGet, "https://api.example/a", nil)}
	for _, target := range []string{"https://api.example/b", "http://api.example/b", "https://other.example/b"} {
		if followOnlyLocalReads(httptest.NewRequest(http.MethodGet, target, nil), first) == nil {
			followed = append(followed, target)
		}
	}
	if !slices.Equal(followed, []string{"https://api.example/b"}) {
		t.Errorf("followed %q", followed)
	}
}
