package rules

import (
	"fmt"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

var converterMismatch = Rule{
	Rule: report.Rule{
		ID:          "converter-mismatch",
		Severity:    report.Error,
		Summary:     "A sink's converter does not match what is written to its topic.",
		Explanation: "Each config is valid alone. The key is converted too, even when the sink ignores it. Reading JSON as a string or as bytes is often deliberate, and is not reported.",
		Bad:         pair(cdc(jsonValues), usersToFile, avroRecords),
		Good:        pair(cdc(avroRecords), usersToFile, avroRecords),
	},
	Check: checkConverterMismatch,
	role:  explainsShape,
}

func checkConverterMismatch(p *Pass) {
	for _, j := range p.failures(readThrows) {
		if j.Upstream != nil {
			p.reportMismatch(j, j.Stop.Stage, settingOf(j.Stop.Stage, j.Stop.Fault.Key), fate(j))
		}
	}
	for j := range p.rows() {
		if j.Upstream == nil || len(j.Steps) == 0 {
			continue
		}
		read := j.Steps[0].Record.Value
		switch written := j.Upstream.Written.Value.Format; {
		case written == record.EnvelopedJSON && read.Schema == nil && record.TypeOf(read.Value) == record.MapType && !p.opensWrapper():
			p.reportMismatch(j, p.ValueConverter, settingOf(p.ValueConverter, "schemas.enable"), "every value arrives wrapped in schema and payload").AtMost(report.Warning)
		case (written == record.Avro || written == record.Protobuf) && p.ValueConverter.Is(stringConverterClass):
			p.reportMismatch(j, p.ValueConverter, p.ValueConverter.Class.Setting, "every value arrives as garbled text").AtMost(report.Warning)
		}
	}
}

const stringConverterClass = "org.apache.kafka.connect.storage.StringConverter"

// opensWrapper tells whether a transform takes the payload out on purpose.
func (p *Pass) opensWrapper() bool { return p.mentionedBeyond(p.ValueConverter, "payload") }

func (p *Pass) reportMismatch(j *flow.Journey, reader *connect.Component, setting *connect.Setting, consequence string) *Finding {
	writer, part, payload := counterpart(j.Upstream.Route.Connector, reader), "values", j.Upstream.Written.Value
	if reader.Name == connect.KeyConverterKey {
		part, payload = "keys", j.Upstream.Written.Key
	}
	fix := fmt.Sprintf("set %s to %s, as the writer does", reader.Name, readerOf(writer))
	if writer.Plugin == reader.Plugin {
		fix = fmt.Sprintf("set %sschemas.enable to %t, as the writer does", reader.Prefix, payload.Format == record.EnvelopedJSON)
		if reader.Inherited {
			fix += ", and name " + reader.Name + " here too, or the option is ignored"
		}
	}
	problem := fmt.Sprintf("%s writes %s to %s as %s, which %s here does not expect, so %s",
		connect.Quote(j.Upstream.Route.Name), part, connect.Quote(j.Probe.Record.Topic.Name), payload.Format, readerOf(reader), consequence)
	if finding := p.reportOn(j, reader, setting, problem, fix); finding != nil {
		return finding.About(reader.Name + " " + j.Upstream.Route.Name)
	}
	return &Finding{}
}
