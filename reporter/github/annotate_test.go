package github

import (
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/report"
)

func TestAnnotationNamesTheOtherLine(t *testing.T) {
	var log strings.Builder
	run := &Run{workflow: NewWorkflow(nil, &log)}
	run.annotate(&headView{Report: report.Report{Findings: []report.Finding{{
		Rule: "converter-mismatch", Severity: report.Error, Location: report.Location{File: "sink.json", Line: 12}, Message: "it stops",
		Related: []report.Related{{Location: report.Location{File: "source.json", Line: 14}, Label: "written here"}},
	}}}})
	_, annotation, _ := strings.Cut(log.String(), "::error ")
	for _, want := range []string{"file=sink.json", "line=12", "::it stops (see source.json:14: written here)\n"} {
		if !strings.Contains(annotation, want) {
			t.Errorf("want %q in\n%s", want, &log)
		}
	}
}
