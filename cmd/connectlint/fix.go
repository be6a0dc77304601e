package main

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/reporter"
)

var (
	errLinked  = errors.New("it is a link, or lies behind one")
	errChanged = errors.New("it changed during the check; run it again")
)

// repair writes the fixes, says what they were, and returns the report on what is left.
func repair(console *console, space *workspace) (*report.Report, error) {
	if space.piped != "" {
		return nil, errors.New("--fix cannot edit standard input; name the file")
	}
	root, err := os.OpenRoot(space.root)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	shown := func(name string) string { return relativeTo(space.workingDir, filepath.Join(space.root, name)) }
	say := func(format string, args ...any) {
		fmt.Fprintln(console.err, "connectlint:", reporter.Plain(fmt.Sprintf(format, args...)))
	}
	refused := map[string]bool{}
	repaired, result, err := analyzer.Repair(space.files, space.options, func(name string) bool {
		_, err := editable(root, name)
		if err != nil && !refused[name] {
			refused[name] = true
			say("warning: not fixing %s: %v", shown(name), err)
		}
		return err == nil
	})
	for _, file := range repaired {
		if err := replaceFile(root, file); err != nil {
			return nil, fmt.Errorf("fixing %s: %w", shown(file.Name), err)
		}
		for _, finding := range file.Fixed {
			say("fixed %s:%d: %s [%s]", shown(file.Name), finding.Line, finding.Fix.Title, finding.Rule)
		}
	}
	return result, err
}

// editable returns the mode of a file that no link leads to, and that its owner may write.
func editable(root *os.Root, name string) (mode fs.FileMode, err error) {
	for part := name; part != "."; part = path.Dir(part) {
		info, err := root.Lstat(part)
		switch {
		case err != nil:
			return 0, err
		case info.Mode()&fs.ModeSymlink != 0:
			return 0, errLinked
		case part == name:
			mode = info.Mode()
		}
	}
	if mode&0o200 == 0 {
		return 0, errors.New("it is read-only")
	}
	return mode, nil
}

// replaceFile renames a complete copy into place, so that a reader never sees half of it.
func replaceFile(root *os.Root, file *analyzer.Repaired) (err error) {
	mode, err := editable(root, file.Name)
	if err != nil {
		return err
	}
	temporary := path.Join(path.Dir(file.Name), ".connectlint-"+rand.Text())
	out, err := root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = root.Remove(temporary)
		}
	}()
	_, err = out.Write(file.After)
	if err := errors.Join(err, out.Chmod(mode), out.Sync(), out.Close()); err != nil {
		return err
	}
	now, err := root.ReadFile(file.Name)
	if err != nil {
		return err
	}
	if !bytes.Equal(now, file.Before) {
		return errChanged
	}
	return root.Rename(temporary, file.Name)
}
