package analyzer

import (
	"fmt"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/connectlint/connectlint/analyzer/settings"
)

// scope decides which files are read and which are reported.
type scope struct {
	paths, exclude settings.Globs
	// literal holds the paths that are no patterns, since a hook may pass thousands.
	literal    map[string]bool
	patterns   settings.Globs
	head, base *settings.Settings
}

func newScope(options Options, head, base *settings.Settings) (*scope, error) {
	s := &scope{head: head, base: base, literal: map[string]bool{}, paths: settings.Globs{"."}}
	var err error
	if len(options.Paths) > 0 {
		if s.paths, err = settings.NewGlobs(options.Paths); err != nil {
			return nil, err
		}
	}
	for _, name := range s.paths {
		if s.literal[name] = true; settings.IsPattern(name) {
			s.patterns = append(s.patterns, name)
		}
	}
	s.exclude, err = settings.NewGlobs(options.Exclude)
	return s, err
}

// roots returns the files and folders to list: the run's paths, and all that the declared environments hold.
func (s *scope) roots(own *settings.Settings) []string {
	roots := slices.Clone(s.paths)
	for _, environment := range own.Declared {
		if roots = append(roots, environment.Paths...); environment.Worker.File != "" {
			roots = append(roots, environment.Worker.File)
		}
	}
	for _, root := range roots {
		if settings.IsPattern(root) {
			folder, _ := doublestar.SplitPattern(root)
			roots = append(roots, folder)
		}
	}
	return roots
}

// reads keeps a file that only the head excludes, so that what the change hides can be listed.
func (s *scope) reads(file string) bool {
	return !s.exclude.Match(file) && (!s.head.Exclude.Match(file) || !s.base.Exclude.Match(file))
}

// selects tells whether the paths of this run name a file.
func (s *scope) selects(file string) bool {
	for name := range ancestry(file) {
		if s.literal[name] {
			return true
		}
	}
	return s.patterns.Match(file)
}

func (s *scope) reports(file string) bool { return s.selects(file) && s.head.Covers(file) }

// seesAllOf tells whether this run covers every file that an ignore can select.
func (s *scope) seesAllOf(ignore *settings.Ignore) bool {
	if ignore.Path == nil {
		return s.literal["."] && len(s.exclude) == 0
	}
	return !slices.ContainsFunc(ignore.Path, func(glob string) bool {
		return !s.selects(glob) || s.exclude.Match(glob) || len(s.exclude) > 0 && settings.IsPattern(glob)
	})
}

// checkMatches refuses a path that names no file, so that a typo is never a green check.
func (s *scope) checkMatches(files []string) error {
	if len(s.paths) == 1 && s.literal["."] {
		return nil
	}
	present := map[string]bool{".": true}
	for _, file := range files {
		for name := range ancestry(file) {
			present[name] = true
		}
	}
	for _, glob := range s.paths {
		if !present[glob] && !slices.ContainsFunc(files, settings.Globs{glob}.Match) {
			return fmt.Errorf("%q matches no file", glob)
		}
	}
	return nil
}

// idlePaths names the settings' paths that match no file, since a typo there hides a whole folder.
// Only a run over everything can tell.
func (s *scope) idlePaths(files []string) (notices []string) {
	for _, glob := range s.head.Paths {
		if s.literal["."] && !slices.ContainsFunc(files, settings.Globs{glob}.Match) {
			notices = append(notices, fmt.Sprintf("%q under paths in %s matches no file, so nothing is checked there. Correct it, or remove it.", glob, s.head.File))
		}
	}
	return notices
}

// ancestry yields a path and each folder above it, down to ".".
func ancestry(name string) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for end := len(name); end > 0; end-- {
			if (end == len(name) || name[end] == '/') && !yield(name[:end]) {
				return
			}
		}
		yield(".")
	}
}
