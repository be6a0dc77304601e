package rules

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/fix"
	"github.com/connectlint/connectlint/analyzer/report"
)

var byteOrderMark = Rule{
	Rule: report.Rule{
		ID:       "byte-order-mark",
		Severity: report.Error,
		Summary:  "A .properties file is saved with a byte order mark, or as UTF-16.",
		Explanation: "Connect reads the bytes as ISO-8859-1. A UTF-8 mark becomes part of the first key, and in UTF-16 no key is readable. JSON and YAML " +
			"readers detect both. The bad example starts with an invisible mark.",
		Fixes: "Saves the file as UTF-8 without a mark.",
		Bad:   example("sink.properties", document.MarkUTF8+fileSink),
		Good:  example("sink.properties", fileSink),
	},
	Check: checkByteOrderMark,
}

func checkByteOrderMark(p *Pass) {
	if p.File().Mark == "" || p.Dialect != connect.PropertiesFile || p.Document.Embedded {
		return
	}
	unmarked := &fix.Intent{Title: "save the file as UTF-8 without a byte order mark", DropsMark: true}
	if p.isUTF16() {
		p.Report(nil, "this file is saved as UTF-16, so Connect can read none of its keys; save it as UTF-8 without a byte order mark").About("file").Fix = unmarked
		return
	}
	// Before a comment or a blank line, the mark only makes a key that nothing reads.
	if first := p.Config.Settings[0]; first.KeySpan.Line() == 1 {
		p.Report(first, "the byte order mark at the start of this file becomes part of the key %s, so Connect does not see that setting; save the file without it", connect.Quote(first.Key)).
			assuming(first.Key != connect.NameKey && first.Key != connect.ClassKey).About("file").Fix = unmarked
	}
}

func (p *Pass) isUTF16() bool {
	return !p.Document.Embedded && (p.File().Mark == document.MarkUTF16LE || p.File().Mark == document.MarkUTF16BE)
}
