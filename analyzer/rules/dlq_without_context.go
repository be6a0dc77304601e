package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var dlqWithoutContext = Rule{
	Rule: report.Rule{
		ID:          "dlq-without-context",
		Severity:    report.Note,
		Summary:     "Dead letters do not say why they failed.",
		Explanation: "A dead letter holds only the original bytes. Its topic, its offset and the exception are added as headers only on request.",
		Bad:         sink("errors.tolerance=all", "errors.deadletterqueue.topic.name=audit-dlq"),
		Good:        sink("errors.tolerance=all", deadLetters),
	},
	Check: checkDLQWithoutContext,
}

func checkDLQWithoutContext(p *Pass) {
	const headersKey = deadLetterPrefix + "context.headers.enable"
	topic := p.get(connect.DeadLetterKey)
	if p.Direction != report.Source && topic.Text != "" && p.get(connect.ToleranceKey).Text == "all" && p.lacks(headersKey) && p.lacks(logErrorsKey) {
		p.Report(topic.Setting, "records reach %s with no sign of why they failed; set %s=true", topic.Setting.Quoted(), headersKey)
	}
}
