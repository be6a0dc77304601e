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
	"github.com/connectlint/connectlint/analyzer/sample"
	"github.com/connectlint/connectlint/analyzer/settings"
)

// side is the analysis of one tree: the head or the base.
type side struct {
	tree     fs.FS
	settings *settings.Settings
	files    []string
	// reach holds the files that overlays may use.
	reach   []string
	project *connect.Project
	routes  []*flow.Route
	samples map[*connect.Connector][]sample.File
	// findings are in file order, with the head's severities, and include the ignored ones.
	findings []*rules.Finding
	// givenSeverity holds what a rule said before the settings changed it.
	givenSeverity map[*rules.Finding]report.Severity
}

func readSide(files fs.FS, scope *scope, own *settings.Settings) *side {
	listing := discover.List(files, scope.roots(own))
	wanted := slices.DeleteFunc(slices.Clone(listing.Files), func(file string) bool { return !scope.reads(file) })
	s := read(files, wanted, reachOf(files, scope, wanted), own)
	s.files, s.givenSeverity = listing.Files, map[*rules.Finding]report.Severity{}
	s.project.Skipped = append(s.project.Skipped, listing.Unreadable...)
	return s
}

// judge runs the rules, and applies the settings to their findings.
func (s *side) judge(scope *scope, wanted func(*flow.Route) bool) {
	findings := s.check(wanted)
	s.add(append(findings, unusedIgnores(findings, scope, s.settings)...), scope)
}

func (s *side) add(findings []*rules.Finding, scope *scope) {
	s.findings = append(s.findings, findings...)
	slices.SortStableFunc(s.findings, func(a, b *rules.Finding) int {
		return cmp.Or(cmp.Compare(a.Span.File.Path, b.Span.File.Path), cmp.Compare(a.Span.Start, b.Span.Start))
	})
	for _, finding := range findings {
		if severity := scope.head.SeverityOf(selectable(finding), finding.Severity); severity != finding.Severity {
			s.givenSeverity[finding], finding.Severity = finding.Severity, severity
		}
	}
}

// judge reads the named files and runs the rules on them.
func judge(files fs.FS, names, reach []string, own *settings.Settings) *side {
	s := read(files, names, reach, own)
	s.findings = s.check(everyRoute)
	return s
}

func read(files fs.FS, names, reach []string, own *settings.Settings) *side {
	s := &side{tree: files, settings: own, reach: reach, project: discover.ReadWithin(files, names, reach, own)}
	s.routes = flow.Follow(s.project)
	s.samples = findSamples(files, reach, s.routes)
	return s
}

func everyRoute(*flow.Route) bool { return true }

// check runs the rules on the whole project, and on the connectors that are wanted.
func (s *side) check(wanted func(*flow.Route) bool) []*rules.Finding {
	findings := slices.Concat(parallel.Map(s.routes, func(route *flow.Route) []*rules.Finding {
		if !wanted(route) {
			return nil
		}
		if samples := s.samples[route.Connector]; samples != nil {
			route.Sample = flow.RunSamples(route.Connector, samples, schemasFor(s.tree, route.Connector, RunOptions{}))
		}
		return rules.CheckConnector(route)
	})...)
	findings = append(findings, rules.CheckProject(s.project)...)
	doubtUncertain(findings)
	return findings
}

func unusedIgnores(findings []*rules.Finding, scope *scope, own *settings.Settings) []*rules.Finding {
	var unused []*rules.Finding
	for i := range own.Ignore {
		ignore := &own.Ignore[i]
		used := func(finding *rules.Finding) bool { return ignore.Selects(selectable(finding)) }
		// An ignore for a kind of change waits for the next one.
		if ignore.Rule != rules.UnusedIgnore.ID && (ignore.Rule == "" || rules.Find(ignore.Rule) != nil) && scope.seesAllOf(ignore) && !slices.ContainsFunc(findings, used) {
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
