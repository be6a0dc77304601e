package github

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"

	gh "github.com/google/go-github/v60/github"
	"golang.org/x/sync/errgroup"
)

const (
	// The workflow token has 1,000 requests an hour, which the repository's other jobs share.
	maxBaseBlobs = 500
	// Larger files are data, not configs; both sides then see the checkout's copy.
	maxBlobBytes  = 16 << 20
	parallelReads = 8
)

var errTooLarge = errors.New("the change is too large")

// readBase returns the overlay that turns the checkout's candidates into the commit's.
func (r *Run) readBase(ctx context.Context, commit string, change *Change, candidate func(string) bool) (map[string][]byte, error) {
	base, err := r.readTree(ctx, commit)
	if err != nil {
		return nil, err
	}
	names, err := r.pathsToCompare(base, change)
	if err != nil {
		return nil, err
	}
	overlay, wanted := map[string][]byte{}, map[string]string{}
	for _, name := range names {
		if !candidate(name) {
			continue
		}
		entry, err := base.file(ctx, name)
		switch {
		case err != nil:
			return nil, err
		case entry == nil && !r.isLink(name):
			overlay[name] = nil
		case entry != nil && entry.GetSize() <= maxBlobBytes && !r.hasBlob(name, entry.GetSHA()):
			if overlay[name] = r.revertFile(change.fileFrom(name), nil); blobID(overlay[name]) != entry.GetSHA() {
				wanted[name] = entry.GetSHA()
			}
		}
	}
	if len(wanted) > maxBaseBlobs {
		return nil, fmt.Errorf("%w: %d files would have to be fetched, and the limit is %d", errTooLarge, len(wanted), maxBaseBlobs)
	}
	if err := r.fetchBaseFiles(ctx, wanted, change, overlay); err != nil {
		return nil, err
	}
	return overlay, nil
}

// pathsToCompare returns every path at which the base and the checkout may differ. A file that is
// only in the base must be listed as changed, or a sparse checkout would look like a mass removal.
func (r *Run) pathsToCompare(base *tree, change *Change) ([]string, error) {
	names := slices.Clone(change.Changed)
	switch {
	case base.truncated && change.complete:
		return names, nil
	case base.truncated:
		return nil, fmt.Errorf("%w: GitHub lists neither all of the repository nor all changed files", errTooLarge)
	case !change.complete:
		names = slices.AppendSeq(names, maps.Keys(base.entries))
	}
	// A folder that cannot be read is the analyzer's to report.
	err := fs.WalkDir(r.workspace, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && (entry.Name() == ".git" || base.entries[name].GetType() == "commit"):
			return fs.SkipDir
		case entry.IsDir() && name != "." && base.entries[name] == nil && r.isRepository(name):
			return fs.SkipDir
		case entry.Type().IsRegular():
			names = append(names, name)
		}
		return nil
	})
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		return base.entries[name].GetType() == "tree"
	}), err
}

// revertFile works out a file of the base from its patch, which saves a request. Head is the head's
// version of the file, or nil if that is taken to be the checkout's.
func (r *Run) revertFile(file *gh.CommitFile, head []byte) []byte {
	// A removed file is not there to read, and is all in its patch.
	content, _ := fs.ReadFile(r.workspace, file.GetFilename())
	var fromHead lineMap
	if head != nil {
		fromHead = newLineMap(head, content)
	}
	return revert(content, file.GetPatch(), fromHead)
}

// fetchBaseFile reads the head's version of a file that the target branch has edited too, since that
// gives the base's and is needed anyway to place comments.
func (r *Run) fetchBaseFile(ctx context.Context, id string, file *gh.CommitFile) ([]byte, error) {
	if file.GetPatch() != "" && file.GetStatus() != "removed" && file.GetSHA() != "" && !r.hasBlob(file.GetFilename(), file.GetSHA()) {
		head, err := r.readBlob(ctx, file.GetSHA())
		if err != nil {
			return nil, err
		}
		if base := r.revertFile(file, head); blobID(base) == id {
			return base, nil
		}
	}
	return r.readBlob(ctx, id)
}

// isLink tells a symbolic link, which both sides share, from a file that has replaced one.
func (r *Run) isLink(name string) bool {
	_, err := fs.ReadLink(r.workspace, name)
	return err == nil
}

// isRepository recognises another checkout inside the workspace, which is no part of the change.
func (r *Run) isRepository(folder string) bool {
	_, err := fs.Stat(r.workspace, folder+"/.git")
	return err == nil
}

func (r *Run) hasBlob(name, id string) bool {
	content, err := fs.ReadFile(r.workspace, name)
	return err == nil && isBlob(content, id)
}

func (r *Run) fetchBaseFiles(ctx context.Context, ids map[string]string, change *Change, into map[string][]byte) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelReads)
	var mu sync.Mutex
	for name, id := range ids {
		group.Go(func() error {
			content, err := r.fetchBaseFile(ctx, id, change.fileFrom(name))
			mu.Lock()
			defer mu.Unlock()
			into[name] = content
			return err
		})
	}
	return group.Wait()
}
