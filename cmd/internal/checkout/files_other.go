//go:build !linux

package checkout

import (
	"io/fs"
	"os"
)

// Files is root.FS, but opens no pipe or device.
func Files(root *os.Root) fs.FS { return confined{root} }
