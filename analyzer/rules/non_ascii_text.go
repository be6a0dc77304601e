package rules

import (
	"unicode/utf8"

	"github.com/connectlint/connectlint/analyzer/report"
)

var nonASCIIText = Rule{
	Rule: report.Rule{
		ID:       "non-ascii-text",
		Severity: report.Error,
		Summary:  "A .properties value has UTF-8 text, which Connect garbles.",
		Explanation: "Connect reads `.properties` files as ISO-8859-1, so each character outside ASCII that was saved as UTF-8 turns into two or more " +
			"others. Write it as a `\\u` escape, or use JSON. The finding is an error when the value is then refused.",
		Bad:  sink("file=/var/log/café.txt"),
		Good: sink(`file=/var/log/caf\u00e9.txt`),
	},
	Check: checkNonASCIIText,
	role:  explainsValue,
}

func checkNonASCIIText(p *Pass) {
	for _, setting := range p.propertyValues() {
		written := setting.ValueSpan.Text()
		if utf8.RuneCountInString(written) < len(written) && utf8.ValidString(written) && !p.isUTF16() {
			p.Report(setting, `Connect reads this file as ISO-8859-1, so %s becomes %s; write each character outside ASCII as a \u escape`, keyOf(setting), setting.Quoted()).
				AtMost(report.Warning)
		}
	}
}
