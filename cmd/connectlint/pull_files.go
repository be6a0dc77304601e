package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// checkFree refuses a name that is taken, unless the user asks to replace what is there.
func (c *pullCommand) checkFree(name string) error {
	if _, err := os.Lstat(name); c.Force || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return fmt.Errorf("%s already exists; pass --force to replace it", name)
}

// write makes a private file that appears whole or not at all.
func (c *pullCommand) write(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(name), ".connectlint-*.tmp")
	if err != nil {
		return fmt.Errorf("writing %s: %w", name, err)
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err := errors.Join(err, file.Close(), c.checkFree(name)); err != nil {
		return err
	}
	return os.Rename(file.Name(), name)
}
