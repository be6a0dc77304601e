package analyzer

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/connectlint/connectlint/analyzer/change"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/parallel"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/rules"
)

// assembly turns the analysis into the plain data of a report.
type assembly struct {
	scope      *scope
	head       *side
	base       *Base
	effective  bool
	noDiagrams bool
	// files are the head's, on which fixes are proved.
	files    fs.FS
	allFixes bool
	// comparison and old are nil when there is no base, or it could not be read.
	comparison *change.Comparison
	old        map[*rules.Finding]bool
	// standIns are the ordinary findings that take the place of one about the change.
	standIns map[*rules.Finding]bool

	fixes        map[*rules.Finding]*report.Fix
	connectorIDs map[*connect.Connector]string
	occurrences  map[string]int
}

func (a *assembly) report() *report.Report {
	a.connectorIDs, a.occurrences = map[*connect.Connector]string{}, map[string]int{}
	result := &report.Report{Rules: Rules(), Compared: a.base != nil, Notices: append(a.scope.idlePaths(a.head.files), a.head.project.Notices...)}
	for _, connector := range a.head.project.Connectors {
		a.connectorIDs[connector] = a.uniqueID(path.Join(connector.Overlay.Folder(), connector.File().Path), connector.Name)
	}
	describeAsAsked := describe
	if a.noDiagrams {
		describeAsAsked = outline
	}
	result.Connectors = parallel.Map(a.reported(a.head.routes), func(route *flow.Route) report.Connector {
		described := describeAsAsked(route)
		described.ID = a.connectorIDs[route.Connector]
		if a.comparison != nil {
			a.review(route.Connector, &described)
		} else if a.base != nil && route.IsIn(a.isChanged) {
			described.Change = report.Modified
		}
		if a.effective {
			described.Settings = effectiveSettings(route.Connector)
		}
		return described
	})
	if a.comparison != nil {
		for _, connector := range a.comparison.Removed {
			if connector.IsIn(a.scope.reports) {
				described := describe(a.comparison.Delta(connector).Former())
				a.review(connector, &described)
				result.Removed = append(result.Removed, described)
			}
		}
	}
	findings := a.foldedFindings()
	a.fixes = a.provedFixes(findings)
	for _, finding := range findings {
		a.add(result, finding)
	}
	for _, skipped := range a.head.project.Skipped {
		if a.scope.reports(skipped.File) {
			result.Skipped = append(result.Skipped, skipped)
		}
	}
	return result
}

func (a *assembly) reported(routes []*flow.Route) []*flow.Route {
	return slices.DeleteFunc(slices.Clone(routes), func(route *flow.Route) bool { return !route.IsIn(a.scope.reports) })
}

func (a *assembly) isChanged(file string) bool { return slices.Contains(a.base.Changed, file) }

func (a *assembly) isOld(finding *rules.Finding) bool {
	if a.base != nil && a.comparison == nil {
		return !isUnder(finding, a.isChanged)
	}
	return a.old[finding]
}

// add reports a finding unless the settings hide it, and lists it if this very change made them do so.
func (a *assembly) add(result *report.Report, finding *rules.Finding) {
	target := selectable(finding)
	aboutSettings := finding.Rule == &rules.UnusedIgnore
	if !aboutSettings && !isUnder(finding, a.scope.selects) {
		return
	}
	described := a.describeFinding(finding)
	head, base := a.scope.head, a.scope.base
	var hiddenBy string
	if ignore := head.IgnoreOf(target); ignore != nil {
		hiddenBy = connect.Shorten(connect.Redact(strings.TrimSpace(ignore.Reason)), 300)
	} else if !aboutSettings && !isUnder(finding, head.Covers) {
		hiddenBy = "the settings now leave its file out"
	} else {
		result.Findings = append(result.Findings, described)
	}
	if described.Old || base.IgnoreOf(target) != nil || !isUnder(finding, base.Covers) {
		return
	}
	formerly := base.SeverityOf(target, cmp.Or(a.head.givenSeverity[finding], finding.Severity))
	if hiddenBy == "" && formerly > finding.Severity {
		hiddenBy = fmt.Sprintf("the settings now make it a %s", finding.Severity)
	}
	if hiddenBy != "" {
		described.Severity = formerly
		result.Silenced = append(result.Silenced, report.Silenced{Finding: described, Reason: hiddenBy})
	}
}

func (a *assembly) describeFinding(finding *rules.Finding) report.Finding {
	target := selectable(finding)
	described := report.Finding{
		Rule: target.Rule, Severity: finding.Severity, Location: locate(finding.Span),
		Connector: target.Connector, Key: connect.Shorten(connect.Redact(target.Key), 250), Message: finding.Message,
		Excerpt: excerptOf(finding), Fix: a.fixes[finding], Old: a.isOld(finding), AboutChange: finding.Rule.AboutChange, CoversChange: a.standIns[finding],
		ID: a.uniqueID(a.ownerOf(finding), target.Rule, finding.Identity()),
	}
	for _, related := range finding.Related {
		described.Related = append(described.Related, report.Related{Location: locate(related.Span), Label: related.Label})
	}
	return described
}

// ownerOf names what a finding is about. It names no overlay, since which one shows the finding may change.
func (a *assembly) ownerOf(finding *rules.Finding) string {
	if c := finding.Connector; c != nil && c.Overlay != nil {
		return c.File().Path + "\x00" + c.BaseName()
	}
	return cmp.Or(a.connectorIDs[finding.Connector], finding.Span.File.Path)
}

// uniqueID hashes an identity, and tells repeats of it apart by their order.
func (a *assembly) uniqueID(parts ...string) string {
	identity := strings.Join(parts, "\x00")
	a.occurrences[identity]++
	sum := sha256.Sum256([]byte(identity + "\x00" + strconv.Itoa(a.occurrences[identity])))
	return hex.EncodeToString(sum[:8])
}

func locate(span document.Span) report.Location {
	column, end := span.Column(), span.FirstLine().End
	width := max(1, document.Span{File: span.File, Start: end, End: end}.Column()-column)
	return report.Location{File: span.File.Path, Line: span.Line(), Column: column, EndColumn: column + width}
}
