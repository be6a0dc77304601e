// Package github connects a report to GitHub. It reads the change that a workflow run is about,
// and publishes comments, annotations, the job summary and code scanning results.
package github

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"strings"
	"sync"

	gh "github.com/google/go-github/v60/github"
)

// Run is one run of the Action. No fault of the API is an error to its callers: each becomes one
// line in the log and the job summary, so that the verdict stands whatever GitHub does.
type Run struct {
	workflow  *Workflow
	event     Event
	workspace fs.FS
	// checkout is the commit in the workspace.
	checkout string
	api      *gh.Client
	// blobs holds the content of those that were read, by id.
	blobs sync.Map
	// faults are the lines that were logged, for the job summary.
	faults []string
}

// NewRun reads the event and the checkout. It makes no request.
func NewRun(workflow *Workflow, workspace fs.FS, token string) (*Run, error) {
	event, err := workflow.event()
	if err != nil {
		return nil, err
	}
	checkout, err := checkedOutCommit(workspace, event.SHA)
	if err != nil {
		return nil, err
	}
	run := &Run{workflow: workflow, event: event, workspace: workspace, checkout: checkout}
	run.api = gh.NewClient(&http.Client{Transport: &retrier{next: http.DefaultTransport, workflow: workflow}, CheckRedirect: followOnlyLocalReads})
	if token != "" {
		run.api = run.api.WithAuthToken(token)
	}
	// The library's own Enterprise setup guesses a suffix; the runner's URL is already exact.
	if run.api.BaseURL, err = url.Parse(strings.TrimSuffix(event.APIURL, "/") + "/"); err != nil {
		return nil, fmt.Errorf("reading GITHUB_API_URL: %w", err)
	}
	run.api.UserAgent = "connectlint"
	return run, nil
}

// followOnlyLocalReads keeps the token on its host, and stops a redirect from turning a write into
// a read that reports success.
func followOnlyLocalReads(next *http.Request, via []*http.Request) error {
	first := via[0]
	if len(via) > 3 || first.Method != http.MethodGet || next.URL.Host != first.URL.Host || next.URL.Scheme != first.URL.Scheme {
		return http.ErrUseLastResponse
	}
	return nil
}

// allPages collects every page of a listing.
func allPages[T any](list func(gh.ListOptions) ([]T, *gh.Response, error)) ([]T, error) {
	var all []T
	for page := 1; page != 0; {
		items, response, err := list(gh.ListOptions{Page: page, PerPage: 100})
		if err != nil {
			return nil, err
		}
		all, page = append(all, items...), response.NextPage
	}
	return all, nil
}
