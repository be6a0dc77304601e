package change

import (
	"cmp"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/report"
)

var failuresNowLost = Rule{
	Rule: warning(report.Rule{
		ID:      "failures-now-lost",
		Summary: "A record that fails used to be kept, and is now skipped.",
		Explanation: "A bad record used to stop the task, or go to a dead letter topic. Now it is skipped and its offset is committed, so nothing brings " +
			"it back. During a schema registry outage that is every record.",
		Before: sink("errors.log.enable=true"),
		After:  sink("errors.log.enable=true", "errors.tolerance=all"),
	}),
	check: checkFailuresNowLost,
}

// keepsFailures tells whether a failed record certainly survives, and whether it certainly does not.
func keepsFailures(c *connect.Connector) (keeps, loses bool) {
	tolerance, topic := c.Config.Get(connect.ToleranceKey), c.Config.Get(connect.DeadLetterKey)
	// A hosted sink is given a dead letter topic.
	hasTopic := c.Direction != report.Source && (topic.Text != "" || c.Managed)
	return hasTopic || tolerance.Is("", "none"), tolerance.Is("all") && !hasTopic && !topic.Unknown
}

func checkFailuresNowLost(p *pass) {
	kept, _ := keepsFailures(p.old.Connector)
	if _, loses := keepsFailures(p.now.Connector); kept && loses {
		former, advice := "stop the task", "set "+connect.DeadLetterKey+" to keep such records"
		if p.old.Config.Get(connect.ToleranceKey).Is("all") {
			former = "go to " + connect.Quote(p.old.Config.Get(connect.DeadLetterKey).Text)
		}
		if p.now.Direction == report.Source {
			advice = "a source has no dead letter topic, so log them with errors.log.enable and alert on total-records-skipped"
		}
		p.warn(p.now.Config.Setting(connect.ToleranceKey), connect.ToleranceKey, "a record that fails is now skipped and lost",
			"a record that fails used to %s, and is now skipped and lost; %s", former, advice)
	}
	for _, shift := range p.shifts(endpoint.Loss) {
		if shift.now.Is(shift.Lossy...) && !shift.old.Is(shift.Lossy...) && p.now.Config.Get(connect.DeadLetterKey).Empty() {
			p.warn(shift.now.Setting, shift.Noun, shift.Noun+" is now skipped and lost",
				"%s changes %s, so %s is now skipped and lost; alert on the worker's log, or keep the old value", cmp.Or(shift.now.Setting, shift.old.Setting).Key, fromTo(shift.old, shift.now), shift.Noun)
		}
	}
}
