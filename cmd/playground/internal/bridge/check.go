package bridge

import (
	"errors"

	"github.com/connectlint/connectlint/analyzer"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/fix"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/reporter"
)

type analysis struct {
	Connectors []connector `json:"connectors"`
	Findings   []finding   `json:"findings"`
	// Remarks say what the analysis left out.
	Remarks  []string `json:"remarks"`
	Markdown string   `json:"markdown"`
}

type location struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndColumn int    `json:"endColumn"`
}

type connector struct {
	location
	Name      string              `json:"name"`
	Direction report.Direction    `json:"direction"`
	Mermaid   string              `json:"mermaid"`
	Nodes     map[string]location `json:"nodes"`
}

type finding struct {
	location
	ID       string          `json:"id"`
	Rule     string          `json:"rule"`
	Severity report.Severity `json:"severity"`
	Message  string          `json:"message"`
	Related  []related       `json:"related"`
	// Fix is the title of the finding's fix, if it has one.
	Fix string `json:"fix"`
}

type related struct {
	location
	Label string `json:"label"`
}

func (f Files) analyze() (*report.Report, error) {
	tree, options, err := f.open()
	if err != nil {
		return nil, err
	}
	return analyzer.Analyze(tree, options)
}

func (f Files) check() (*analysis, error) {
	result, err := f.analyze()
	if err != nil {
		return nil, err
	}
	return &analysis{
		Connectors: each(result.Connectors, newConnector),
		Findings:   each(result.Findings, newFinding),
		Remarks:    each(remarks(result), reporter.Plain),
		Markdown:   reporter.Markdown(result, reporter.MarkdownOptions{NoDiagrams: true}),
	}, nil
}

func remarks(result *report.Report) []string {
	all := result.Notices
	for _, skipped := range result.Skipped {
		all = append(all, "Skipped "+skipped.File+": "+skipped.Reason+".")
	}
	for i := range result.Connectors {
		if c := &result.Connectors[i]; c.Untraced != "" {
			all = append(all, "The trace of "+c.Name+" stopped at "+c.Untraced+".")
		}
	}
	return all
}

func newConnector(c report.Connector) connector {
	nodes := map[string]location{}
	for id, at := range reporter.MermaidLocations(c) {
		nodes[id] = location(at)
	}
	return connector{location(c.Location), c.Name, c.Direction, reporter.Mermaid(c), nodes}
}

func newFinding(f report.Finding) finding {
	shown := finding{
		location: location(f.Location), ID: f.ID, Rule: f.Rule, Severity: f.Severity, Message: reporter.Plain(f.Message),
		Related: each(f.Related, func(r report.Related) related { return related{location(r.Location), reporter.Plain(r.Label)} }),
	}
	if f.Fix != nil {
		shown.Fix = reporter.Plain(f.Fix.Title)
	}
	return shown
}

// fix returns a finding's file with the fix made. It analyses again, since the text may have changed.
func (f Files) fix(id string) (*textFile, error) {
	result, err := f.analyze()
	if err != nil {
		return nil, err
	}
	for _, found := range result.Findings {
		if found.ID == id && found.Fix != nil {
			edited, _ := fix.Apply(f[found.File], found.Fix)
			return &textFile{found.File, document.NewFile(found.File, edited).Text}, nil
		}
	}
	return nil, errors.New("the text has changed, and this fix no longer applies")
}
