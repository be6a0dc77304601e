package checkout

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

var errSpecial = errors.New("it is not a regular file")

// At is Files for a folder that stays open until the process ends.
func At(folder string) (fs.FS, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	return Files(root), nil
}

// confined is root.FS, except that a pipe or a device fails to open.
type confined struct{ root *os.Root }

func (c confined) Stat(name string) (fs.FileInfo, error) { return fs.Stat(c.root.FS(), name) }

func (c confined) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	// Without O_NONBLOCK, opening a named pipe waits for a writer.
	file, err := c.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	return unlessSpecial(file, name)
}

func unlessSpecial(file *os.File, name string) (fs.File, error) {
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() && !info.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.Join(errSpecial, err, file.Close())}
	}
	return file, nil
}
