package github

import (
	"context"
	"slices"
	"strings"

	gh "github.com/google/go-github/v60/github"

	"github.com/connectlint/connectlint/analyzer/report"
)

// Approval tells how a report's findings about the change count in this run. It never trusts the
// event's labels, because a re-run gets the event as it first was.
func (r *Run) Approval(ctx context.Context, result *report.Report, change *Change, required bool) report.Approval {
	switch {
	case r.event.Pull == 0:
		return report.PastApproval
	case slices.ContainsFunc(result.New(), report.Finding.NeedsApproval) && r.isLabelled(ctx, change.pull):
		return report.Approved
	case required:
		return report.ApprovalRequired
	}
	return report.ApprovalOptional
}

// isLabelled asks GitHub only if the run has not yet read the pull request.
func (r *Run) isLabelled(ctx context.Context, pull *gh.PullRequest) bool {
	if pull == nil {
		var err error
		if pull, _, err = r.api.PullRequests.Get(ctx, r.event.Owner, r.event.Repo, r.event.Pull); err != nil {
			r.apiFault("The labels could not be read, so the change counts as not approved", err, "pull-requests: write")
			return false
		}
	}
	// GitHub ignores case in a label's name.
	return slices.ContainsFunc(pull.Labels, func(label *gh.Label) bool { return strings.EqualFold(label.GetName(), report.ApprovalLabel) })
}
