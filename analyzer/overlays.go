package analyzer

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/discover"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/kustomize"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/rules"
)

// reachOf returns the files that overlays may use. A base does not say who includes it, so a
// kustomization among the wanted files calls for the names of all the others.
func reachOf(files fs.FS, scope *scope, wanted []string) []string {
	if scope.literal["."] || !slices.ContainsFunc(wanted, kustomize.IsKustomization) {
		return wanted
	}
	return slices.DeleteFunc(discover.List(files, []string{"."}).Files, func(file string) bool { return !scope.reads(file) })
}

// doubtUncertain lowers the findings on values that a Kustomize plugin may replace.
func doubtUncertain(findings []*rules.Finding) {
	for _, finding := range findings {
		if c := finding.Connector; c != nil && c.Overlay != nil && c.Overlay.Uncertain && finding.Rule.ID != "literal-secret" {
			finding.AtMost(report.Warning)
		}
	}
}

// isUnder tells whether a finding's file passes a test, or a kustomization that deploys that file does.
func isUnder(finding *rules.Finding, test func(file string) bool) bool {
	file := finding.Span.File.Path
	if test(file) || finding.Connector == nil {
		return test(file)
	}
	layers := finding.Connector.Layers()
	own := slices.IndexFunc(layers, func(layer document.Span) bool { return layer.File.Path == file })
	return slices.ContainsFunc(layers[own+1:], func(layer document.Span) bool {
		return kustomize.IsWhole(layer) && test(layer.File.Path)
	})
}

// mistake is what the findings share that overlays repeat.
type mistake struct {
	rule     *rules.Rule
	severity report.Severity
	file     string
	start    int
	subject  string
	ignored  bool
}

// foldedFindings returns the head's findings, with one for a mistake that several overlays show.
// It is a new one if any is, and it names its overlays unless all that use its file have it.
func (a *assembly) foldedFindings() []*rules.Finding {
	copies, baseNames := map[connect.Origin][]*connect.Connector{}, map[string]string{}
	for _, c := range a.head.project.Connectors {
		if c.Overlay != nil {
			copies[c.Origin()], baseNames[c.Name] = append(copies[c.Origin()], c), c.BaseName()
		}
	}
	for _, worker := range a.head.project.Workers {
		if worker.Overlay != nil {
			baseNames[worker.Name] = worker.Overlay.BaseName(worker.Name)
		}
	}
	if len(baseNames) == 0 {
		return a.head.findings
	}
	var groups [][]*rules.Finding
	position := map[mistake]int{}
	for _, finding := range a.head.findings {
		if finding.Connector != nil && finding.Connector.Overlay == nil || finding.Rule == &rules.UnusedIgnore {
			groups = append(groups, []*rules.Finding{finding})
			continue
		}
		key := mistake{
			finding.Rule, finding.Severity, finding.Span.File.Path, finding.Span.Start,
			cmp.Or(baseNames[finding.Identity()], finding.Identity()), a.scope.head.IgnoreOf(selectable(finding)) != nil,
		}
		if _, seen := position[key]; !seen {
			position[key], groups = len(groups), append(groups, nil)
		}
		groups[position[key]] = append(groups[position[key]], finding)
	}
	folded := make([]*rules.Finding, len(groups))
	for i, group := range groups {
		folded[i] = slices.MaxFunc(group, func(x, y *rules.Finding) int { return cmp.Compare(a.urgency(x), a.urgency(y)) })
		folded[i].Message += whichOverlays(group, copies)
	}
	return folded
}

// urgency prefers a finding that this run reports, and then a new one.
func (a *assembly) urgency(finding *rules.Finding) int {
	switch {
	case !isUnder(finding, a.scope.reports):
		return 0
	case a.isOld(finding):
		return 1
	}
	return 2
}

func whichOverlays(group []*rules.Finding, copies map[connect.Origin][]*connect.Connector) string {
	const mostNamed = 5
	affected, origins, file := map[string]bool{}, map[connect.Origin]bool{}, group[0].Span.File.Path
	var folders []string
	for _, finding := range group {
		if c := finding.Connector; c != nil {
			origins[c.Origin()] = true
			if folder := c.Overlay.Folder(); !affected[folder] {
				affected[folder], folders = true, append(folders, connect.Quote(folder))
			}
		}
	}
	spared := false
	for origin := range origins {
		spared = spared || slices.ContainsFunc(copies[origin], func(c *connect.Connector) bool {
			return !affected[c.Overlay.Folder()] && c.IsIn(func(name string) bool { return name == file })
		})
	}
	switch {
	case !spared:
		return ""
	case len(folders) == 1:
		return " (in the overlay " + folders[0] + ")"
	case len(folders) > mostNamed:
		folders = append(folders[:mostNamed-1], fmt.Sprintf("%d more", len(folders)-mostNamed+1))
	}
	last := len(folders) - 1
	return " (in the overlays " + strings.Join(folders[:last], ", ") + " and " + folders[last] + ")"
}

// layersOf lists the patches first, since a change there says most about the connector.
func layersOf(c *connect.Connector) []report.Extent {
	var patches, kustomizations []report.Extent
	for _, layer := range c.Layers() {
		if extent := extentOf(layer); kustomize.IsWhole(layer) {
			kustomizations = append(kustomizations, extent)
		} else {
			patches = append(patches, extent)
		}
	}
	return append(patches, kustomizations...)
}

func extentOf(span document.Span) report.Extent {
	return report.Extent{Location: locate(span), EndLine: span.File.Line(max(span.Start, span.End-1))}
}
