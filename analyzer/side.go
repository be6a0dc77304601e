package analyzer

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/discover"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/parallel"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/rules"
	"github.com/connectlint/connectlint/analyzer/settings"
)

// side is the analysis of one tree: the head or the base.
type side struct {
	files []string
	// reach holds the files that overlays may use.
	reach   []string
	project *connect.Project
	routes  []*flow.Route
	// findings are in file order, with the head's severities, and include the ignored ones.
	findings []*rules.Finding
	// givenSeverity holds what a rule said before the settings changed it.
	givenSeverity map[*rules.Finding]report.Severity
}

func analyzeSide(files fs.FS, scope *scope, own *settings.Settings) *side {
	listing := discover.List(files, scope.roots(own))
	wanted := slices.DeleteFunc(slices.Clone(listing.Files), func(file string) bool { return !scope.reads(file) })
	s := judge(files, wanted, reachOf(files, scope, wanted), own)
	s.files, s.givenSeverity = listing.Files, map[*rules.Finding]report.Severity{}
	s.project.Skipped = append(s.project.Skipped, listing.Unreadable...)
	s.findings = append(s.findings, unusedIgnores(s.findings, scope, own)...)
	slices.SortStableFunc(s.findings, func(a, b *rules.Finding) int {
		return cmp.Or(cmp.Compare(a.Span.File.Path, b.Span.File.Path), cmp.Compare(a.Span.Start, b.Span.Start))
	})
	for _, finding := range s.findings {
		if severity := scope.head.SeverityOf(selectable(finding), finding.Severity); severity != finding.Severity {
			s.givenSeverity[finding], finding.Severity = finding.Severity, severity
		}
	}
	return s
}

// judge reads the named files and runs the rules on them.
func judge(files fs.FS, names, reach []string, own *settings.Settings) *side {
	s := &side{reach: reach, project: discover.ReadWithin(files, names, reach, own)}
	s.routes = flow.Follow(s.project)
	runSamples(files, reach, s.routes)
	s.findings = slices.Concat(parallel.Map(s.routes, rules.CheckConnector)...)
	s.findings = append(s.findings, rules.CheckProject(s.project)...)
	doubtUncertain(s.findings)
	return s
}

func unusedIgnores(findings []*rules.Finding, scope *scope, own *settings.Settings) []*rules.Finding {
	var unused []*rules.Finding
	for i := range own.Ignore {
		ignore := &own.Ignore[i]
		used := func(finding *rules.Finding) bool { return ignore.Selects(selectable(finding)) }
		if ignore.Rule != rules.UnusedIgnore.ID && scope.seesAllOf(ignore) && !slices.ContainsFunc(findings, used) {
			unused = append(unused, &rules.Finding{
				Rule: &rules.UnusedIgnore, Severity: rules.UnusedIgnore.Severity, Span: ignore.Span, Subject: ignore.Identity(),
				Message: "this ignore matches no finding, so it could only hide a future one; remove it, or correct what it selects",
			})
		}
	}
	return unused
}

func selectable(finding *rules.Finding) settings.Target {
	target := settings.Target{Rule: finding.Rule.ID, File: finding.Span.File.Path}
	if finding.Connector != nil {
		target.Connector = finding.Connector.Name
	}
	if finding.Setting != nil {
		target.Key = finding.Setting.Spelling
	}
	return target
}
