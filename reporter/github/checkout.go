package github

import (
	"bytes"
	"crypto/sha1"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// checkedOutCommit reads HEAD without git, which the image does not have. Where HEAD does not tell,
// as when the checkout came from an archive, it is taken to be the event's commit.
func checkedOutCommit(workspace fs.FS, eventCommit string) (string, error) {
	text, err := fs.ReadFile(workspace, ".git/HEAD")
	if err != nil {
		return eventCommit, requireRootCheckout(workspace)
	}
	if ref, onBranch := strings.CutPrefix(strings.TrimSpace(string(text)), "ref: "); onBranch {
		if text, err = fs.ReadFile(workspace, ".git/"+ref); err != nil {
			return eventCommit, nil
		}
	}
	return strings.TrimSpace(string(text)), nil
}

// requireRootCheckout refuses the two set-ups that would compare the wrong files without a sign.
func requireRootCheckout(workspace fs.FS) error {
	if entries, _ := fs.ReadDir(workspace, "."); len(entries) == 0 {
		return errors.New("the workspace is empty; add an actions/checkout step before this one")
	}
	if nested, _ := fs.Glob(workspace, "*/.git"); len(nested) > 0 {
		return fmt.Errorf("the repository is checked out in %q, so its paths would not match the pull request's; remove \"path\" from the actions/checkout step", path.Dir(nested[0]))
	}
	return nil
}

// isBlob tells whether a checked-out file is the given git blob, allowing for git's eol=crlf.
func isBlob(content []byte, id string) bool {
	return blobID(content) == id || blobID(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))) == id
}

func blobID(content []byte) string {
	hash := sha1.New()
	fmt.Fprintf(hash, "blob %d\x00", len(content))
	hash.Write(content)
	return fmt.Sprintf("%x", hash.Sum(nil))
}
