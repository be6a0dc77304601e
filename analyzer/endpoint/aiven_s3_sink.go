package endpoint

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

const aivenS3Fields = "format.output.fields"

func receiveAivenS3(connector *connect.Connector) *Sink {
	c := connector.Component
	fields := c.Get(aivenS3Fields)
	writesValue := fields.Empty() && c.Get("output_fields").Empty() || slices.Contains(knownItems(fields), "value")
	// The plain writers take only what ByteArrayConverter gives.
	needsBytes := writesValue && c.Get("format.output.type").Is("csv")
	var bucket string
	if name := c.Get("aws.s3.bucket.name"); name.Filled() {
		bucket = destination("bucket", name.Text)
	}
	return &Sink{Put: func(_ record.Topic, r *record.Record) Verdict {
		kind := dataType(r.Value)
		if needsBytes && r.Value.Value != nil && (r.Value.Schema == nil || kind != record.UnknownType && kind != record.Bytes) {
			return refuse(record.NoFields, "format.output.type", "the value is "+typeInWords(r.Value)+", and "+showsKey(c, "format.output.type")+", which writes only bytes",
				"set it to jsonl, or read the value with ByteArrayConverter")
		}
		return Verdict{Destination: bucket}
	}}
}

func checkAivenS3(c settingsCheck) {
	if c.Config.Lacks("aws.s3.bucket.name") && c.Config.Lacks("aws_s3_bucket") {
		c.conflict("no bucket is named, so "+failsAtStart+"; set aws.s3.bucket.name", "aws.s3.bucket.name")
	}
	if c.Get("format.output.envelope").False() && len(knownItems(c.Get(aivenS3Fields))) > 1 {
		c.clash("format.output.envelope", aivenS3Fields, failsAtStart, "name one field, or keep the envelope")
	}
	if strings.Contains(c.Get("file.name.template").Text, "{{key}}") && exceeds(c.Get("file.max.records"), 1) {
		c.clash("file.max.records", "file.name.template", failsAtStart, "a file for each key holds one record, so remove the limit")
	}
}
