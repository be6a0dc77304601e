package analyzer

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/discover"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/kustomize"
	"github.com/connectlint/connectlint/analyzer/parallel"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/rules"
)

// Limits on proving fixes, since each proof reads files again.
const (
	// maxCrowd is the most connectors of an environment, or other files of a folder, that a trial takes in.
	maxCrowd = 32
	// maxFixedFile is in bytes.
	maxFixedFile = 1 << 20
	// maxProofsPerConnector holds even when every fix is asked for. A repair gets to the rest in later rounds.
	maxProofsPerConnector = 30
	// proofBudget is how many connectors and other files a run reads again, unless it is asked for every fix.
	proofBudget = 1000
)

// provedFixes returns the fixes of the findings that the report will show as new.
func (a *assembly) provedFixes(findings []*rules.Finding) map[*rules.Finding]*report.Fix {
	trials := sync.OnceValue(func() *trialPlanner { return newTrialPlanner(a.files, a.scope, a.head) })
	var wanted []*rules.Finding
	trialOf, spent := map[*rules.Finding]*trial{}, 0
	proofs := map[*connect.Connector]int{}
	for _, finding := range findings {
		if finding.Fix == nil || proofs[finding.Connector] == maxProofsPerConnector || spent > proofBudget && !a.allFixes {
			continue
		}
		file := finding.Span.File
		if len(file.Text) <= maxFixedFile && a.scope.reports(file.Path) && !a.isOld(finding) && a.scope.head.IgnoreOf(selectable(finding)) == nil {
			wanted, trialOf[finding] = append(wanted, finding), trials().around(finding)
			proofs[finding.Connector]++
			spent += trials().cost(trialOf[finding])
		}
	}
	fixes := map[*rules.Finding]*report.Fix{}
	for i, proved := range parallel.Map(wanted, func(finding *rules.Finding) *report.Fix { return trialOf[finding].prove(finding) }) {
		fixes[wanted[i]] = proved
	}
	return fixes
}

// trialPlanner chooses the files on which a fix is tried.
type trialPlanner struct {
	files         fs.FS
	scope         *scope
	reach         []string
	routes        map[*connect.Connector]*flow.Route
	byEnvironment map[connect.Environment][]*flow.Route
	perFile       map[string]int
	// companions are each folder's files that hold no connector, such as samples and variables.
	companions map[string][]string
	trials     map[string]*trial
}

func newTrialPlanner(files fs.FS, scope *scope, head *side) *trialPlanner {
	p := &trialPlanner{
		files: files, scope: scope, reach: head.reach, routes: map[*connect.Connector]*flow.Route{}, byEnvironment: map[connect.Environment][]*flow.Route{},
		perFile: map[string]int{}, companions: map[string][]string{}, trials: map[string]*trial{},
	}
	for _, route := range head.routes {
		p.routes[route.Connector], p.byEnvironment[route.Environment] = route, append(p.byEnvironment[route.Environment], route)
		p.perFile[route.File().Path]++
	}
	for _, name := range head.files {
		if p.perFile[name] == 0 && discover.Candidate(name) && scope.reads(name) {
			p.companions[path.Dir(name)] = append(p.companions[path.Dir(name)], name)
		}
	}
	return p
}

// around takes in the finding's connector, the others that an edit to it can reach, and what they are read with.
func (p *trialPlanner) around(finding *rules.Finding) *trial {
	route := p.routes[finding.Connector]
	names := append(filesOf(route), finding.Span.File.Path)
	for _, name := range slices.Compact(slices.Clone(names)) {
		names = append(names, unlessCrowd(p.companions[path.Dir(name)])...)
	}
	for _, other := range unlessCrowd(p.byEnvironment[route.Environment]) {
		names = append(names, filesOf(other)...)
	}
	for _, link := range route.Neighbours[:min(len(route.Neighbours), maxCrowd)] {
		names = append(names, filesOf(link.Route)...)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	key := strings.Join(names, "\x00")
	if p.trials[key] == nil {
		t := &trial{files: p.files, settings: p.scope.head, names: names, reach: names}
		if slices.ContainsFunc(names, kustomize.IsKustomization) {
			t.reach = p.reach
		}
		t.unedited = sync.OnceValue(func() *side { return t.judge(p.files) })
		p.trials[key] = t
	}
	return p.trials[key]
}

func (p *trialPlanner) cost(t *trial) (reads int) {
	for _, name := range t.names {
		reads += max(1, p.perFile[name])
	}
	// Overlays are found by looking through every name in reach, which is far cheaper than reading.
	return reads + len(t.reach)/10
}

func unlessCrowd[T any](members []T) []T {
	if len(members) > maxCrowd {
		return nil
	}
	return members
}

// filesOf lists the files in which a connector, its overlays and its worker are written.
func filesOf(route *flow.Route) []string {
	names := []string{route.File().Path}
	for _, setting := range route.Config.Settings {
		if file := setting.ValueSpan.File; file != nil && !slices.Contains(names, file.Path) {
			names = append(names, file.Path)
		}
	}
	for _, layer := range route.Layers() {
		names = append(names, layer.File.Path)
	}
	if route.Worker != nil {
		names = append(names, route.Worker.Span.File.Path)
	}
	return names
}
