package endpoint

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// receiveFile follows FileStreamSinkTask, which prints any value.
func receiveFile(connector *connect.Connector) *Sink {
	var verdict Verdict
	if file := connector.Component.Get("file"); file.Filled() {
		verdict.Destination = destination("file", file.Text)
	}
	return &Sink{Put: func(record.Topic, *record.Record) Verdict { return verdict }}
}
