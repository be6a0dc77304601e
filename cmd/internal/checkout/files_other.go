//go:build !linux

package checkout

import (
	"io/fs"
	"os"
)

// Files is root.FS.
func Files(root *os.Root) fs.FS { return root.FS() }
