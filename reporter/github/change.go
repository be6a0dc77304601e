package github

import (
	"cmp"
	"context"
	"errors"

	gh "github.com/google/go-github/v60/github"

	"github.com/connectlint/connectlint/analyzer/report"
)

// Compare lists no more files than this, and does not say when it stops.
const maxComparedFiles = 300

// Change is the difference between the checkout and its base.
type Change struct {
	// Overlay turns the checkout into the base; a nil value deletes a file. It is nil when the base
	// could not be read.
	Overlay map[string][]byte
	// Changed are the paths that GitHub lists as changed, with both names of a renamed file.
	Changed []string
	// Renames maps a head path to its base path.
	Renames map[string]string

	files map[string]*gh.CommitFile
	// renamedTo is the reverse of Renames.
	renamedTo map[string]string
	// complete tells that Changed lacks nothing.
	complete bool
	// pull is the pull request as it is now, if that could be read.
	pull *gh.PullRequest
	// head is the pull request's head commit.
	head string
	// current tells that files are the diff of head, so that comments can be placed by them.
	current bool
	// testMerge tells that the checkout is GitHub's merge of head into the target branch.
	testMerge bool
}

// Comparable tells whether there is enough to tell new findings from old.
func (c *Change) Comparable() bool { return c.Overlay != nil || c.complete }

// fileFrom returns what became of a file of the base, or nil if it is not listed as changed.
func (c *Change) fileFrom(basePath string) *gh.CommitFile {
	return c.files[cmp.Or(c.renamedTo[basePath], basePath)]
}

// ReadChange finds the event's base and reads the files of it that are candidates for analysis.
func (r *Run) ReadChange(ctx context.Context, candidate func(path string) bool) *Change {
	change := &Change{Renames: map[string]string{}, renamedTo: map[string]string{}, files: map[string]*gh.CommitFile{}, head: r.event.Head}
	base := r.event.Base
	var err, listErr error
	switch {
	case r.event.Pull != 0:
		listErr = r.listPullFiles(ctx, change)
		base, err = r.pullBase(ctx, change)
	case base != "":
		r.listComparedFiles(ctx, change)
	default:
		return change
	}
	if err == nil {
		change.Overlay, err = r.readBase(ctx, base, change, candidate)
	}
	switch {
	case err != nil && change.complete:
		r.apiFault("The base could not be read, so every finding in a changed file counts as new", err, "contents: read")
	case err != nil:
		r.apiFault("Neither the base nor the changed files could be read, so every finding counts as new", err, "contents: read")
	case listErr != nil:
		r.apiFault("The pull request's files could not be listed, so it gets no comments", listErr, "pull-requests: write")
	}
	return change
}

func (c *Change) add(files []*gh.CommitFile) {
	for _, file := range files {
		c.files[file.GetFilename()] = file
		c.Changed = append(c.Changed, file.GetFilename())
		if file.GetStatus() == "renamed" {
			c.Renames[file.GetFilename()] = file.GetPreviousFilename()
			c.renamedTo[file.GetPreviousFilename()] = file.GetFilename()
			c.Changed = append(c.Changed, file.GetPreviousFilename())
		}
	}
}

func (r *Run) listComparedFiles(ctx context.Context, change *Change) {
	comparison, err := r.compare(ctx, r.event.Base, r.checkout)
	if err != nil {
		// The base may still be readable. Then only renames are lost, which connectors' names make up for.
		return
	}
	change.add(comparison.Files)
	// After a forced push the list starts at the merge base, not at the base.
	change.complete = comparison.GetBehindBy() == 0 && len(comparison.Files) < maxComparedFiles
}

func (r *Run) listPullFiles(ctx context.Context, change *Change) error {
	files, err := allPages(func(page gh.ListOptions) ([]*gh.CommitFile, *gh.Response, error) {
		return r.api.PullRequests.ListFiles(ctx, r.event.Owner, r.event.Repo, r.event.Pull, &page)
	})
	if err != nil {
		return err
	}
	// The list is always of the newest head, so ask which that is afterwards.
	pull, _, err := r.api.PullRequests.Get(ctx, r.event.Owner, r.event.Repo, r.event.Pull)
	if err != nil {
		return err
	}
	change.head, r.event.Base = cmp.Or(change.head, pull.GetHead().GetSHA()), cmp.Or(r.event.Base, pull.GetBase().GetSHA())
	change.pull = pull
	change.add(files)
	change.current = pull.GetHead().GetSHA() == change.head
	change.complete = change.current && len(files) >= pull.GetChangedFiles()
	if !change.current {
		r.fault(report.Note, "The pull request has a newer commit, so this run leaves its comments alone. See the run for that commit.")
	}
	return nil
}

// pullBase returns the first parent of GitHub's test merge, else the merge base.
func (r *Run) pullBase(ctx context.Context, change *Change) (string, error) {
	if change.head == "" {
		return "", errors.New("the event names no head commit")
	}
	if r.checkout != change.head {
		commit, _, err := r.api.Git.GetCommit(ctx, r.event.Owner, r.event.Repo, r.checkout)
		// Any other commit that GitHub does not know was made on the runner.
		if err != nil && (r.checkout == r.event.SHA || !isDenied(err)) {
			change.testMerge = r.checkout == r.event.SHA
			return "", err
		}
		if err == nil && len(commit.Parents) == 2 && commit.Parents[1].GetSHA() == change.head {
			change.testMerge = true
			return commit.Parents[0].GetSHA(), nil
		}
		r.fault(report.Warning, "The checkout %.7s is neither the pull request's head nor its test merge, so other changes may count as its own. Remove \"ref\" from the actions/checkout step, and commit nothing before this one.", r.checkout)
	}
	comparison, err := r.compare(ctx, r.event.Base, change.head)
	return comparison.GetMergeBaseCommit().GetSHA(), err
}

func (r *Run) compare(ctx context.Context, base, head string) (*gh.CommitsComparison, error) {
	// Paging limits only the commits, which are not needed; the first page has the files.
	comparison, _, err := r.api.Repositories.CompareCommits(ctx, r.event.Owner, r.event.Repo, base, head, &gh.ListOptions{PerPage: 1})
	return comparison, err
}
