package checkout

import (
	"io/fs"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// Files is root.FS, but opens no pipe or device, and is quicker in a large tree. A Root opens each
// folder on the way to a file, and asks for the status of each entry that it lists. Here the kernel
// confines the path, in one call.
func Files(root *os.Root) fs.FS {
	top, err := root.Open(".")
	if err != nil {
		return confined{root}
	}
	return &beneath{StatFS: confined{root}, ReadLinkFS: root.FS().(fs.ReadLinkFS), top: top, descriptor: int(top.Fd())}
}

type beneath struct {
	fs.StatFS
	fs.ReadLinkFS
	top        *os.File
	descriptor int
}

// Open leaves links, errors and kernels before 5.6 to the Root.
func (b *beneath) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return b.StatFS.Open(name)
	}
	how := unix.OpenHow{Flags: unix.O_RDONLY | unix.O_NONBLOCK | unix.O_CLOEXEC, Resolve: unix.RESOLVE_BENEATH | unix.RESOLVE_NO_SYMLINKS}
	descriptor, err := unix.Openat2(b.descriptor, name, &how)
	runtime.KeepAlive(b.top)
	if err != nil {
		return b.StatFS.Open(name)
	}
	return unlessSpecial(os.NewFile(uintptr(descriptor), b.top.Name()+"/"+name), name)
}
