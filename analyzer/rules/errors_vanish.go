package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var errorsVanish = Rule{
	Rule: report.Rule{
		ID:       "errors-vanish",
		Severity: report.Warning,
		Summary:  "Failed records are skipped, and neither logged nor kept.",
		Explanation: "`errors.tolerance=all` skips every record that a converter or a transform fails on, and that includes all of them during a schema " +
			"registry outage. With no dead letter topic and no error log, only a metric shows that they are gone.",
		Bad:  sink("errors.tolerance=all"),
		Good: sink("errors.tolerance=all", deadLetters),
	},
	Check: checkErrorsVanish,
}

func checkErrorsVanish(p *Pass) {
	tolerance, logged := p.get(connect.ToleranceKey), p.get(logErrorsKey)
	if tolerance.Unknown || tolerance.Text != "all" || !logged.Empty() && !logged.False() || !p.get(connect.DeadLetterKey).Empty() {
		return
	}
	fix := "set errors.log.enable=true"
	if p.Direction != report.Source {
		fix = "set " + connect.DeadLetterKey + ", or errors.log.enable=true"
	}
	p.Report(tolerance.Setting, `errors.tolerance is "all" and nothing records the failures, so bad records are lost without a trace; %s`, fix)
}
