package github

import (
	"context"
	"path"

	gh "github.com/google/go-github/v60/github"
)

// tree is a commit's files. It takes one request unless the repository is too large for GitHub to
// list at once; then folders are listed as they are asked for.
type tree struct {
	run       *Run
	entries   map[string]*gh.TreeEntry
	truncated bool
	listed    map[string]bool
}

func (r *Run) readTree(ctx context.Context, commit string) (*tree, error) {
	listing, _, err := r.api.Git.GetTree(ctx, r.event.Owner, r.event.Repo, commit, true)
	if err != nil {
		return nil, err
	}
	root := &gh.TreeEntry{SHA: &commit, Type: gh.String("tree")}
	t := &tree{run: r, entries: map[string]*gh.TreeEntry{".": root}, truncated: listing.GetTruncated(), listed: map[string]bool{}}
	t.add(".", listing)
	return t, nil
}

func (t *tree) add(folder string, listing *gh.Tree) {
	for _, entry := range listing.Entries {
		t.entries[path.Join(folder, entry.GetPath())] = entry
	}
}

// file returns the regular file at a path, or nil.
func (t *tree) file(ctx context.Context, name string) (*gh.TreeEntry, error) {
	entry, err := t.find(ctx, name)
	if entry.GetType() != "blob" || entry.GetMode() == "120000" {
		return nil, err
	}
	return entry, nil
}

func (t *tree) find(ctx context.Context, name string) (*gh.TreeEntry, error) {
	folder := path.Dir(name)
	if entry := t.entries[name]; entry != nil || !t.truncated || t.listed[folder] {
		return entry, nil
	}
	parent, err := t.find(ctx, folder)
	if parent.GetType() != "tree" {
		return nil, err
	}
	listing, _, err := t.run.api.Git.GetTree(ctx, t.run.event.Owner, t.run.event.Repo, parent.GetSHA(), false)
	if err != nil {
		return nil, err
	}
	t.add(folder, listing)
	t.listed[folder] = true
	return t.entries[name], nil
}

func (r *Run) readBlob(ctx context.Context, id string) ([]byte, error) {
	if content, read := r.blobs.Load(id); read {
		return content.([]byte), nil
	}
	content, _, err := r.api.Git.GetBlobRaw(ctx, r.event.Owner, r.event.Repo, id)
	if err != nil {
		return nil, err
	}
	if content == nil {
		// In an overlay, nil would delete the empty file.
		content = []byte{}
	}
	r.blobs.Store(id, content)
	return content, nil
}
