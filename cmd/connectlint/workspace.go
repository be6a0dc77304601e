package main

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/discover"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/settings"
	"github.com/connectlint/connectlint/cmd/internal/checkout"
)

// stdinName is the file name under which standard input is reported.
const stdinName = "stdin"

// selection is the arguments that choose files.
type selection struct {
	Paths   []string `arg:"" optional:"" name:"path" sep:"none" help:"Files, folders or globs; - is standard input. The default is the working directory."`
	Exclude []string `sep:"none" placeholder:"GLOB" help:"Leave out these files or folders."`
	Config  string   `placeholder:"FILE" help:"The settings. The default is the nearest .connectlint.yml."`
}

// workspace is the tree that the analyzer sees, and the selection in its terms.
type workspace struct {
	workingDir, root string
	// chosen is the deepest folder that holds every path.
	chosen string
	// piped is the path that holds standard input, if any does.
	piped   string
	files   fs.FS
	options analyzer.Options
}

func (s *selection) open(stdin io.Reader) (*workspace, error) {
	workingDir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	space := &workspace{workingDir: resolved(workingDir)}
	paths := slices.Clone(s.Paths)
	if len(paths) == 0 {
		paths = []string{"."}
	}
	piped := slices.Index(paths, "-")
	if piped >= 0 {
		paths[piped] = stdinName
	}
	if err := space.openRoot(paths); err != nil {
		return nil, err
	}
	space.options.Paths, space.options.Exclude = space.inside(paths), space.inside(s.Exclude)
	if piped >= 0 {
		text, err := io.ReadAll(io.LimitReader(stdin, discover.MaxFileSize+1))
		if err != nil {
			return nil, fmt.Errorf("reading standard input: %w", err)
		}
		space.piped = space.options.Paths[piped]
		space.files = discover.Overlay(space.files, map[string][]byte{space.piped: text})
	}
	space.options.Settings, err = space.loadSettings(s.Config)
	return space, err
}

// openRoot takes the nearest folder above the paths that has settings or is a repository.
func (w *workspace) openRoot(paths []string) error {
	for _, name := range paths {
		folder, _ := w.split(name)
		for w.chosen != "" && !holds(folder, w.chosen) && folder != filepath.Dir(folder) {
			folder = filepath.Dir(folder)
		}
		w.chosen = folder
	}
	if w.root = nearestWith(w.chosen, settings.DefaultFile, ".git"); w.root == "" {
		if w.root = w.chosen; holds(w.workingDir, w.chosen) {
			w.root = w.workingDir
		}
	}
	var err error
	w.files, err = checkout.At(w.root)
	return err
}

// split parts a path or a glob into the deepest folder that exists, without links, and the rest.
func (w *workspace) split(name string) (folder, rest string) {
	if !filepath.IsAbs(name) {
		name = filepath.Join(w.workingDir, name)
	}
	folder = filepath.Clean(name)
	for !isFolder(folder) && folder != filepath.Dir(folder) {
		folder, rest = filepath.Dir(folder), filepath.Join(filepath.Base(folder), rest)
	}
	return resolved(folder), rest
}

// inside rewrites paths and globs so that they start at the root.
func (w *workspace) inside(names []string) []string {
	relative := make([]string, len(names))
	for i, name := range names {
		relative[i] = relativeTo(w.root, filepath.Join(w.split(name)))
	}
	return relative
}

func (w *workspace) loadSettings(name string) (*settings.Settings, error) {
	if name == "" {
		return settings.Load(w.files, "")
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, settings.Unreadable(name, err)
	}
	return settings.Parse(w.inside([]string{name})[0], data)
}

func (w *workspace) repositoryTop() string { return cmp.Or(nearestWith(w.root, ".git"), w.root) }

// relocate makes a report's paths relative to a folder.
func (w *workspace) relocate(result *report.Report, folder string) {
	if folder != w.root {
		result.Relocate(func(file string) string { return relativeTo(folder, filepath.Join(w.root, file)) })
	}
}

func nearestWith(folder string, names ...string) string {
	for {
		for _, name := range names {
			if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
				return folder
			}
		}
		if folder == filepath.Dir(folder) {
			return ""
		}
		folder = filepath.Dir(folder)
	}
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func resolved(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return name
}

func holds(folder, name string) bool { return filepath.IsLocal(relativeTo(folder, name)) }

func relativeTo(folder, name string) string {
	if relative, err := filepath.Rel(folder, name); err == nil {
		name = relative
	}
	return filepath.ToSlash(name)
}
