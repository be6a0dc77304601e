package reporter

import (
	"strings"
	"testing"

	"github.com/connectlint/connectlint/analyzer/report"
)

func TestSuggestionKeepsItsLinesOrIsLeftOut(t *testing.T) {
	for line, want := range map[string]string{
		"\tquery=select ```a``` from t": "\n````suggestion\n\tquery=select ```a``` from t\n````\n",
		"topics=a\u202eb":               "`connectlint check --fix` will mend it.\n",
		"topics=caf\xe9":                "`connectlint check --fix` will mend it.\n",
	} {
		fix := &report.Fix{Title: "mend it", Suggestion: &report.Suggestion{Lines: []string{line}}}
		if got := FindingComment(report.Finding{Severity: report.Error, Fix: fix}, permalink, true); !strings.Contains(got, want) {
			t.Errorf("%q gives:\n%s", line, got)
		}
	}
}
