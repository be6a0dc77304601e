package analyzer

import (
	"bytes"
	"io/fs"
	"slices"

	"github.com/connectlint/connectlint/analyzer/discover"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/fix"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/rules"
	"github.com/connectlint/connectlint/analyzer/settings"
)

// trial analyses a few files with and without an edit.
type trial struct {
	files        fs.FS
	settings     *settings.Settings
	names, reach []string
	// unedited is analysed once for all the findings that share the trial.
	unedited func() *side
}

func (t *trial) judge(files fs.FS) *side { return judge(files, t.names, t.reach, t.settings) }

// prove returns the first way to write a finding's fix that removes the finding, adds none and
// changes no other setting, or nil.
func (t *trial) prove(finding *rules.Finding) *report.Fix {
	file := finding.Span.File
	// The bytes differ if the file has changed since, or if decoding it lost something.
	data, err := fs.ReadFile(t.files, file.Path)
	if err != nil || !bytes.Equal(data, document.Encode(file.Text, file.Mark)) {
		return nil
	}
	for _, draft := range finding.Fix.Drafts(file) {
		described := finding.Fix.Describe(draft, data)
		edited, _ := fix.Apply(data, described)
		before, after := t.unedited(), t.judge(discover.Overlay(t.files, map[string][]byte{file.Path: edited}))
		if finding.Fix.Explains(before.project, after.project) && t.removesOnly(finding, before.findings, after.findings) {
			described.Suggestion = suggestionOf(finding, draft, before.project, after.project)
			return described
		}
	}
	return nil
}

// removesOnly tells whether a finding went, and no other came or got worse.
func (t *trial) removesOnly(fixed *rules.Finding, before, after []*rules.Finding) bool {
	isFixed := func(f *rules.Finding) bool { return fix.SamePlace(f.Span, fixed.Span) && sameMistake(f, fixed) }
	at := slices.IndexFunc(before, isFixed)
	if at < 0 {
		return false
	}
	rest := slices.Delete(slices.Clone(before), at, at+1)
	for _, finding := range after {
		at := slices.IndexFunc(rest, func(f *rules.Finding) bool { return sameMistake(f, finding) && f.Severity >= finding.Severity })
		if at >= 0 {
			rest = slices.Delete(rest, at, at+1)
		} else if sameMistake(finding, fixed) || t.settings.IgnoreOf(selectable(finding)) == nil {
			return false
		}
	}
	return true
}

func sameMistake(a, b *rules.Finding) bool {
	return a.Rule == b.Rule && a.Span.File.Path == b.Span.File.Path && selectable(a).Connector == selectable(b).Connector && a.Identity() == b.Identity()
}
