package transform

import (
	"regexp"
	"strings"

	"github.com/connectlint/connectlint/analyzer/javadate"
	"github.com/connectlint/connectlint/analyzer/javaregex"
	"github.com/connectlint/connectlint/analyzer/record"
)

const (
	topicVariable     = "${topic}"
	timestampVariable = "${timestamp}"
)

func newTimestampRouter(o *options) Transform {
	template := o.text("topic.format")
	repeats := strings.Count(template, topicVariable)
	format, badFormat := javadate.Compile(o.text("timestamp.format"))
	return func(r *record.Record, _ *record.Notes) (bool, error) {
		switch {
		case r.Timestamp.Presence == record.Absent:
			return false, record.Faultf(record.NoTimestamp, "", "the record has no timestamp")
		case badFormat != nil:
			fault := record.Faultf(record.BadConfig, "timestamp.format", `"timestamp.format" is no SimpleDateFormat pattern: %v`, badFormat)
			return false, thrownAs(illegalArgumentException, withFix(fault, dateFormatFix))
		case r.Topic.Kind != record.ExactTopic && repeats > 0, repeats*len(r.Topic.Name) > javaregex.MaxPatternLength:
			// A chain that repeats the topic makes it grow exponentially.
			r.Topic = record.Topic{Kind: record.UnknownTopic}
			return true, nil
		}
		name := strings.ReplaceAll(template, topicVariable, r.Topic.Name)
		if (r.Timestamp.Unknown || r.Timestamp.Presence == record.Possible) && strings.Contains(name, timestampVariable) {
			pattern := strings.ReplaceAll(regexp.QuoteMeta(name), regexp.QuoteMeta(timestampVariable), format.Regex())
			r.Topic = record.Topic{Name: pattern, Kind: record.PatternTopic}
			return true, nil
		}
		date, err := format.Format(record.Instant(r.Timestamp.Value))
		r.Topic = record.Exact(strings.ReplaceAll(name, timestampVariable, date))
		return true, err
	}
}
