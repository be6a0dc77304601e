package github

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
)

// Event is what started the workflow run.
type Event struct {
	Name, Owner, Repo, SHA, Ref, RunID string
	APIURL, ServerURL                  string
	// Pull is the pull request's number, or 0 on any other event.
	Pull int
	// Head is the pull request's head when the run started.
	Head string
	// Base is the commit to compare with. For a pull request it is only a commit of the target branch.
	Base string
	Fork bool
}

type payload struct {
	Number     int
	Before     string
	MergeGroup struct {
		BaseSHA string `json:"base_sha"`
	} `json:"merge_group"`
	PullRequest struct {
		Number     int
		Head, Base struct {
			SHA  string
			Repo struct {
				FullName string `json:"full_name"`
			}
		}
	} `json:"pull_request"`
}

func (w *Workflow) event() (Event, error) {
	for _, name := range []string{"GITHUB_EVENT_NAME", "GITHUB_EVENT_PATH", "GITHUB_REPOSITORY", "GITHUB_SHA", "GITHUB_API_URL"} {
		if w.getenv(name) == "" {
			return Event{}, fmt.Errorf("%s is not set; this program is a GitHub Action, so use \"connectlint check\" elsewhere", name)
		}
	}
	event := Event{
		Name: w.getenv("GITHUB_EVENT_NAME"), SHA: w.getenv("GITHUB_SHA"), Ref: w.getenv("GITHUB_REF"), RunID: w.getenv("GITHUB_RUN_ID"),
		APIURL: w.getenv("GITHUB_API_URL"), ServerURL: cmp.Or(w.getenv("GITHUB_SERVER_URL"), "https://github.com"),
	}
	event.Owner, event.Repo, _ = strings.Cut(w.getenv("GITHUB_REPOSITORY"), "/")
	if event.Name == "pull_request_target" {
		return Event{}, errors.New("pull_request_target checks out the default branch, so the pull request would pass unread; trigger this workflow with pull_request")
	}
	var body payload
	text, err := os.ReadFile(w.getenv("GITHUB_EVENT_PATH"))
	if err == nil {
		err = json.Unmarshal(text, &body)
	}
	if err != nil {
		return Event{}, fmt.Errorf("reading the event: %w", err)
	}
	return event.with(body)
}

func (e Event) with(body payload) (Event, error) {
	switch e.Name {
	case "pull_request":
		pull := body.PullRequest
		e.Pull, e.Head, e.Base = cmp.Or(pull.Number, body.Number), pull.Head.SHA, pull.Base.SHA
		e.Fork = pull.Head.Repo.FullName != pull.Base.Repo.FullName
		// GitHub documents the payload of a fork's pull request as empty.
		if e.Pull == 0 {
			if _, err := fmt.Sscanf(e.Ref, "refs/pull/%d/merge", &e.Pull); err != nil {
				return e, fmt.Errorf("neither the event nor GITHUB_REF %q names a pull request", e.Ref)
			}
		}
	case "merge_group":
		e.Base = body.MergeGroup.BaseSHA
	case "push":
		// A new branch or tag comes from a commit of all zeros.
		if strings.Trim(body.Before, "0") != "" {
			e.Base = body.Before
		}
	}
	return e, nil
}

func (e Event) repositoryURL() string {
	return strings.TrimSuffix(e.ServerURL, "/") + "/" + e.Owner + "/" + e.Repo
}
