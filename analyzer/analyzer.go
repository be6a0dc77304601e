// Package analyzer finds the Kafka Connect connectors in a tree of files and judges them. It has
// no network, environment, clock or output, and runs nothing that it reads.
package analyzer

import (
	"cmp"
	"errors"
	"io/fs"

	"github.com/connectlint/connectlint/analyzer/parallel"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/settings"
)

// Options choose what to analyse.
type Options struct {
	// Settings are the head's. Nil means the defaults.
	Settings *settings.Settings
	// Paths are the files, folders and globs to report on; none means all. The rest of their
	// environments is still read. Files that Exclude selects are not read.
	Paths, Exclude []string
	// Base is nil when there is nothing to compare with.
	Base *Base
	// Effective adds each connector's effective settings to the report.
	Effective bool
	// NoDiagrams leaves out the stages and neighbours of connectors, unless there is a base.
	NoDiagrams bool
	// AllFixes lifts the limit on how many findings are given a fix.
	AllFixes bool
}

// Base is the tree that a change started from.
type Base struct {
	// Files is nil if the base could not be read. Findings in the Changed files then count as new.
	Files   fs.FS
	Changed []string
	// Renames maps a head path to its base path.
	Renames map[string]string
}

// Analyze reads and judges the files. It fails when the options or the settings are invalid, or on
// a bug of ours that it cannot trace to a few files.
func Analyze(files fs.FS, options Options) (result *report.Report, err error) {
	if bug := parallel.Catch(func() { result, err = analyze(files, options) }); bug != nil {
		return analyzeAround(bug, files, options)
	}
	return result, err
}

func analyze(files fs.FS, options Options) (*report.Report, error) {
	headSettings := cmp.Or(options.Settings, &settings.Settings{File: settings.DefaultFile})
	if err := headSettings.CheckRules(func(id string) bool { _, found := FindRule(id); return found }); err != nil {
		return nil, err
	}
	scope, err := newScope(options, headSettings, settingsOf(options.Base, headSettings))
	if err != nil {
		return nil, err
	}
	head := readSide(files, scope, scope.head)
	head.judge(scope, everyRoute)
	result := &assembly{scope: scope, head: head, base: options.Base, effective: options.Effective, files: files, allFixes: options.AllFixes}
	result.noDiagrams = options.NoDiagrams && options.Base == nil
	listed := head.files
	if options.Base != nil && options.Base.Files != nil {
		base := readSide(options.Base.Files, scope, scope.base)
		result.compare(base)
		// A path that the change deletes has matched a file.
		listed = append(listed, base.files...)
	}
	if err := scope.checkMatches(listed); err != nil {
		return nil, err
	}
	return result.report(), nil
}

// settingsOf returns the base's own settings. They give its versions, and show what the change silences.
func settingsOf(base *Base, head *settings.Settings) *settings.Settings {
	if base == nil || base.Files == nil || !fs.ValidPath(head.File) {
		return head
	}
	loaded, err := settings.Load(base.Files, cmp.Or(base.Renames[head.File], head.File))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &settings.Settings{File: head.File}
	case err != nil:
		// The change repairs them, so they never took effect.
		return &settings.Settings{File: head.File, Versions: head.Versions, Plugins: head.Plugins, Topics: head.Topics, Declared: head.Declared}
	}
	return loaded
}
