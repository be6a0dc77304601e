package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/discover"
)

// gitBase lays the merge base's version of each file that differs over the working tree.
func gitBase(space *workspace, ref string) (*analyzer.Base, error) {
	git := repository(space.root)
	commit, err := git.output("", "merge-base", "--end-of-options", ref, "HEAD")
	if err != nil {
		return nil, fmt.Errorf("finding the merge base with %q (a shallow clone needs more history): %w", ref, err)
	}
	changes, err := git.output("", "diff", "--raw", "-z", "--no-abbrev", "--find-renames", "--relative", strings.TrimSpace(commit), "--")
	if err != nil {
		return nil, fmt.Errorf("comparing with %q: %w", ref, err)
	}
	untracked, err := git.untracked(space.options.Paths)
	if err != nil {
		return nil, fmt.Errorf("listing new files: %w", err)
	}
	base := &analyzer.Base{Renames: map[string]string{}}
	files := map[string][]byte{space.piped: nil}
	for name := range strings.SplitSeq(untracked, "\x00") {
		files[name] = nil
	}
	blobs := map[string]string{}
	// Each change is ":mode mode blob blob status", then a path, or two for a rename.
	for fields := strings.Split(changes, "\x00"); len(fields) > 2; {
		change, oldName := strings.Fields(fields[0]), fields[1]
		if fields = fields[2:]; change[4][0] == 'R' {
			base.Renames[fields[0]], files[fields[0]], fields = oldName, nil, fields[1:]
		}
		if files[oldName] = nil; strings.HasPrefix(change[0], ":100") && discover.Candidate(oldName) {
			blobs[oldName] = change[2]
		}
	}
	if err := git.readBlobs(blobs, files); err != nil {
		return nil, fmt.Errorf("reading the files of %q: %w", ref, err)
	}
	base.Files = discover.Overlay(space.files, files)
	return base, nil
}

// repository is a folder inside a git work tree.
type repository string

func (r repository) output(input string, args ...string) (string, error) {
	command := exec.Command("git", args...)
	command.Dir, command.Stdin = string(r), strings.NewReader(input)
	output, err := command.Output()
	if failure := new(exec.ExitError); errors.As(err, &failure) && len(failure.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(failure.Stderr)))
	}
	return string(output), err
}

// untracked lists the files that no commit has, each ended by a NUL. Those that git ignores are
// build output, which is no part of a change unless a path asks for it.
func (r repository) untracked(paths []string) (string, error) {
	list := []string{"ls-files", "-z", "--others"}
	names, err := r.output("", append(list, "--exclude-standard")...)
	// This fails when no path is ignored.
	ignored, _ := r.output(strings.Join(paths, "\x00"), "check-ignore", "-z", "--stdin")
	if err != nil || ignored == "" {
		return names, err
	}
	asked, err := r.output("", append(append(list, "--"), strings.Split(strings.TrimSuffix(ignored, "\x00"), "\x00")...)...)
	return names + asked, err
}

// readBlobs puts the content of each path's blob into files.
func (r repository) readBlobs(blobs map[string]string, files map[string][]byte) error {
	var names, ids []string
	for name, id := range blobs {
		names, ids = append(names, name), append(ids, id+"\n")
	}
	output, err := r.output(strings.Join(ids, ""), "cat-file", "--batch")
	if err != nil {
		return err
	}
	reader := bufio.NewReader(strings.NewReader(output))
	for _, name := range names {
		var id string
		var size int
		if _, err := fmt.Fscanf(reader, "%s blob %d\n", &id, &size); err != nil {
			return fmt.Errorf("git has no content for %s: %w", name, err)
		}
		content := make([]byte, size+len("\n"))
		if _, err := io.ReadFull(reader, content); err != nil {
			return err
		}
		files[name] = content[:size]
	}
	return nil
}

// folderBase takes a folder as the earlier state of the one folder that was named, or else of the
// working directory. Files outside that are the same on both sides.
func folderBase(space *workspace, folder string) (*analyzer.Base, error) {
	counterpart := space.workingDir
	// `check new --base-dir old` compares the two; `check sub --base-dir old` means old/sub if there is one.
	if below := relativeTo(space.workingDir, space.chosen); !filepath.IsLocal(below) || !isFolder(filepath.Join(folder, below)) {
		counterpart = space.chosen
	}
	if !holds(space.root, counterpart) {
		counterpart, folder = space.root, filepath.Join(folder, relativeTo(counterpart, space.root))
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	prefix, files := relativeTo(space.root, counterpart), map[string][]byte{}
	for _, name := range discover.List(space.files, []string{prefix}).Files {
		if prefix == "." || strings.HasPrefix(name, prefix+"/") {
			files[name] = nil
		}
	}
	for _, name := range discover.List(root.FS(), []string{"."}).Files {
		if discover.Candidate(name) {
			if files[path.Join(prefix, name)], err = fs.ReadFile(root.FS(), name); err != nil {
				return nil, fmt.Errorf("reading the base: %w", err)
			}
		}
	}
	if holds(space.root, resolved(folder)) && !holds(resolved(folder), space.chosen) {
		space.options.Exclude = append(space.options.Exclude, space.inside([]string{folder})...)
	}
	return &analyzer.Base{Files: discover.Overlay(space.files, files)}, nil
}
