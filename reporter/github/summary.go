package github

import (
	"context"

	gh "github.com/google/go-github/v60/github"
)

// syncSummary leaves the job with one summary comment of this text, or none if the text is empty.
func (c *commenter) syncSummary(ctx context.Context, text string) error {
	var existing []*gh.IssueComment
	refresh := func() (err error) {
		existing, err = c.listSummaries(ctx)
		return err
	}
	if err := refresh(); err != nil {
		return err
	}
	wanted := &gh.IssueComment{Body: gh.String(mark(c.job, summaryKey, text))}
	err := c.createOnce(func() (err error) {
		if text != "" && len(existing) == 0 {
			_, _, err = c.api.Issues.CreateComment(ctx, c.event.Owner, c.event.Repo, c.event.Pull, wanted)
		}
		return err
	}, refresh)
	for i := 0; i < len(existing) && err == nil; i++ {
		if i > 0 || text == "" {
			_, err = c.api.Issues.DeleteComment(ctx, c.event.Owner, c.event.Repo, existing[i].GetID())
			err = unlessGone(err)
		} else if existing[i].GetBody() != wanted.GetBody() {
			_, _, err = c.api.Issues.EditComment(ctx, c.event.Owner, c.event.Repo, existing[i].GetID(), wanted)
		}
	}
	return err
}

func (c *commenter) listSummaries(ctx context.Context) ([]*gh.IssueComment, error) {
	comments, err := allPages(func(page gh.ListOptions) ([]*gh.IssueComment, *gh.Response, error) {
		return c.api.Issues.ListComments(ctx, c.event.Owner, c.event.Repo, c.event.Pull, &gh.IssueListCommentsOptions{ListOptions: page})
	})
	var ours []*gh.IssueComment
	for _, comment := range comments {
		if key, _, ok := unmark(c.job, comment.GetBody()); ok && key == summaryKey && c.isOurs(comment.User) {
			ours = append(ours, comment)
		}
	}
	return ours, err
}
