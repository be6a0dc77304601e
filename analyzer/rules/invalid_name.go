package rules

import (
	"strings"
	"unicode"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var invalidName = Rule{
	Rule: report.Rule{
		ID:       "invalid-name",
		Severity: report.Error,
		Summary:  "A connector's name is missing, empty or holds a control character.",
		Explanation: "Connect rejects such a name. Flat JSON needs no name, since the URL of the `PUT` request gives it. A `.properties` file without " +
			"one gets a warning: a standalone worker needs it, but other tools add it.",
		Bad:  example("sink.properties", "name=\nconnector.class=FileStreamSink\ntopics=audit\n"),
		Good: example("sink.properties", fileSink),
	},
	Check: checkInvalidName,
	role:  judgesValue,
}

func checkInvalidName(p *Pass) {
	switch name := p.get(connect.NameKey); {
	case name.Unknown:
	case name.Setting == nil && p.Dialect == connect.PropertiesFile:
		p.Report(nil, "the connector has no name, so a standalone worker refuses to start it; add a name line").AtMost(report.Warning)
	case name.Setting == nil:
	case name.Text == "":
		p.Report(name.Setting, "the name is empty, so %s; give it one", rejected)
	case strings.ContainsFunc(name.Text, unicode.IsControl):
		p.Report(name.Setting, "the name %s holds a control character, so %s; remove the character", name.Setting.Quoted(), rejected)
	}
}
