package github

import (
	"cmp"
	"context"
	"net/http"

	gh "github.com/google/go-github/v60/github"

	"github.com/connectlint/connectlint/analyzer/report"
)

// syncInline brings the inline comments in line with the drafts, and returns the findings and
// connectors that they show.
func (c *commenter) syncInline(ctx context.Context, drafts []draft) (map[string]bool, error) {
	var todo plan
	refresh := func() error {
		existing, err := c.listInline(ctx)
		if err == nil {
			todo = makePlan(drafts, existing)
		}
		return err
	}
	if err := refresh(); err != nil {
		return nil, err
	}
	err := c.createOnce(func() error { return c.postReview(ctx, &todo) }, refresh)
	if statusOf(err) == http.StatusUnprocessableEntity {
		// A review is refused whole, with no word of which comment is at fault.
		c.fault(report.Warning, "GitHub refused the review (%s), so its comments are in the summary. Re-run the job to try again.", describe(err))
		err = nil
	}
	if err != nil {
		return todo.shown, err
	}
	return todo.shown, c.tidy(ctx, todo)
}

func (c *commenter) listInline(ctx context.Context) ([]posted, error) {
	comments, err := allPages(func(page gh.ListOptions) ([]*gh.PullRequestComment, *gh.Response, error) {
		return c.api.PullRequests.ListComments(ctx, c.event.Owner, c.event.Repo, c.event.Pull, &gh.PullRequestListCommentsOptions{ListOptions: page})
	})
	replied := map[int64]bool{}
	for _, comment := range comments {
		replied[comment.GetInReplyTo()] = true
	}
	var ours []posted
	for _, comment := range comments {
		if key, text, ok := unmark(c.job, comment.GetBody()); ok && comment.InReplyTo == nil && c.isOurs(comment.User) {
			lines := lineRange{cmp.Or(comment.GetStartLine(), comment.GetLine()), comment.GetLine()}
			ours = append(ours, posted{comment.GetID(), key, text, replied[comment.GetID()], comment.Line == nil, lines})
		}
	}
	return ours, err
}

func (c *commenter) postReview(ctx context.Context, todo *plan) error {
	if len(todo.create) == 0 {
		return nil
	}
	// A review with no body goes away with its last comment. Any other can never be deleted.
	review := &gh.PullRequestReviewRequest{CommitID: &c.head, Event: gh.String("COMMENT"), Body: gh.String("")}
	for _, d := range todo.create {
		lines := d.lines()
		comment := &gh.DraftReviewComment{Path: &d.path, Line: &lines.last, Side: gh.String("RIGHT"), Body: gh.String(mark(c.job, d.key, d.textOn(lines)))}
		// GitHub refuses a range that starts on its last line.
		if lines.first < lines.last {
			comment.StartLine, comment.StartSide = &lines.first, comment.Side
		}
		review.Comments = append(review.Comments, comment)
	}
	if _, _, err := c.api.PullRequests.CreateReview(ctx, c.event.Owner, c.event.Repo, c.event.Pull, review); err != nil {
		return err
	}
	for _, d := range todo.create {
		todo.shown[d.id] = true
	}
	return nil
}

func (c *commenter) tidy(ctx context.Context, todo plan) error {
	for _, comment := range todo.edit {
		edit := &gh.PullRequestComment{Body: gh.String(mark(c.job, comment.key, comment.text))}
		if _, _, err := c.api.PullRequests.EditComment(ctx, c.event.Owner, c.event.Repo, comment.id, edit); unlessGone(err) != nil {
			return err
		}
	}
	for _, id := range todo.remove {
		if _, err := c.api.PullRequests.DeleteComment(ctx, c.event.Owner, c.event.Repo, id); unlessGone(err) != nil {
			return err
		}
	}
	return nil
}

// unlessGone forgives a comment that was deleted meanwhile.
func unlessGone(err error) error {
	if statusOf(err) == http.StatusNotFound {
		return nil
	}
	return err
}
