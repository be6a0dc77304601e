package github

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	gh "github.com/google/go-github/v60/github"

	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/reporter"
)

// A write whose reply was lost may take a moment to show in listings.
const settleTime = 2 * time.Second

// commenter keeps one job's comments on one pull request.
type commenter struct {
	*Run
	job, head string
	isOurs    func(*gh.User) bool
}

// comment returns the findings and connectors that have an inline comment.
func (r *Run) comment(ctx context.Context, view *headView, options Options) map[string]bool {
	c := &commenter{Run: r, job: options.ID, head: view.change.head, isOurs: r.authorCheck(ctx)}
	if names := view.withoutPatch(); len(names) > 0 {
		r.fault(report.Note, "GitHub shows no diff for %s, which takes no inline comment. Read the summary instead.", firstAndCount(names))
	}
	shown, err := c.syncInline(ctx, view.drafts(options.Diagrams))
	if !isDenied(err) && statusOf(err) != http.StatusTooManyRequests {
		if err != nil {
			r.apiFault("The inline comments could not be brought up to date", err, "pull-requests: write")
		}
		err = c.syncSummary(ctx, view.summaryComment(shown, options))
	}
	switch {
	case isDenied(err) && r.event.Fork:
		r.fault(report.Note, "A fork's token cannot comment. Read the findings in the annotations and the diagrams in the job summary.")
	case isDenied(err):
		r.fault(report.Warning, "The token may not comment (%s). Add \"pull-requests: write\" to the job's permissions, or set \"comments: false\".", describe(err))
	case err != nil:
		r.apiFault("The comments could not be brought up to date", err, "pull-requests: write")
	}
	return shown
}

// createOnce makes what is missing. When it is unknown whether that worked, it looks again before
// it repeats, since GitHub has no way to make a POST idempotent.
func (c *commenter) createOnce(createMissing, refresh func() error) error {
	err := createMissing()
	if !mayHaveApplied(err) {
		return err
	}
	c.workflow.Logf("A comment got no clear reply (%s); sending only what is still missing. There is nothing to do.", describe(err))
	time.Sleep(settleTime)
	if err := refresh(); err != nil {
		return err
	}
	return createMissing()
}

// summaryComment is empty for a pull request that has nothing to do with connectors.
func (v *headView) summaryComment(shown map[string]bool, options Options) string {
	changed := slices.ContainsFunc(v.Connectors, func(c report.Connector) bool { return c.Change != report.Unchanged })
	// A connector that the change leaves unreadable must not pass in silence.
	skipped := slices.ContainsFunc(v.Skipped, func(s report.Skipped) bool { return v.change.files[s.File] != nil })
	if !changed && !skipped && len(v.New())+len(v.Silenced)+len(v.Removed) == 0 {
		return ""
	}
	footer := fmt.Sprintf("[Job summary](%s/actions/runs/%s)", v.run.event.repositoryURL(), v.run.event.RunID)
	if options.ID != "" {
		footer += fmt.Sprintf(" for `%s`", options.ID)
	}
	style := v.markdownOptions(options)
	style.PostedInline, style.MaxBytes, style.RestInJobSummary = shown, maxCommentBytes, true
	return reporter.Markdown(&v.Report, style) + "\n<sub>" + footer + "</sub>"
}

// withoutPatch lists the files that would get a comment if their diff were not too large to show.
func (v *headView) withoutPatch() []string {
	return slices.DeleteFunc(shownFiles(&v.Report), func(name string) bool {
		file := v.change.files[name]
		return file == nil || file.Patch != nil || file.GetStatus() == "renamed" || file.GetStatus() == "changed"
	})
}

func firstAndCount(names []string) string {
	if len(names) == 1 {
		return names[0]
	}
	return fmt.Sprintf("%s and %d more", names[0], len(names)-1)
}
