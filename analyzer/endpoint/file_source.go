package endpoint

import (
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// fileSourceEmits follows FileStreamSourceTask: a line with no key, stamped when it is read.
func fileSourceEmits(c *connect.Connector) []Probe {
	topic := c.Component.Get("topic")
	return []Probe{{Row, record.Record{Topic: namedTopic(topic), Timestamp: someNumber, Value: unseen(record.Required(record.String))}, topic.Setting}}
}
