package rules

import (
	"cmp"
	"slices"

	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/report"
)

// reportProblems reports what a known connector's own check finds, unless a typo or a bad value explains it.
func (p *Pass) reportProblems(kind endpoint.ProblemKind) {
	for _, problem := range p.problems {
		setting := cmp.Or(problem.Setting, p.Anchor())
		explains := func(earlier *Finding) bool {
			// A filter that takes too little is no reason why the connector is rejected.
			if kind == endpoint.Conflict && earlier.Rule.ID == capturesNothingID {
				return false
			}
			return earlier.Severity > report.Note && earlier.Setting != nil && earlier.Rule.ID != literalSecret.ID &&
				(earlier.Setting == problem.Setting || slices.Contains(problem.Keys, earlier.Setting.Key))
		}
		misspelt := func(key string) bool { return p.get(key).Unknown && !p.Config.Get(key).Unknown }
		if problem.Kind == kind && !slices.ContainsFunc(p.findings, explains) && !slices.ContainsFunc(problem.Keys, misspelt) {
			// The problem says more than a note that the key is unknown.
			p.findings = slices.DeleteFunc(p.findings, func(note *Finding) bool { return note.Setting == setting && note.Rule.ID == unknownKey.ID })
			finding := p.Report(setting, "%s", problem.Message).assuming(problem.Assumed || isFillIn(setting.Value))
			if problem.Cause != nil {
				finding.See(problem.Cause.Span(), "it follows from this setting")
			}
		}
	}
}
