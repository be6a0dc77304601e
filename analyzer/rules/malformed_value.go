package rules

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var malformedValue = Rule{
	Rule: report.Rule{
		ID:       "malformed-value",
		Severity: report.Warning,
		Summary:  "A URL, a bucket, a helper class or a provider reference is not in the form that its reader needs.",
		Explanation: "Connect takes any text for these keys, so the mistake shows only when the connector first uses the value. A file provider's " +
			"reference needs both a path and a key, or it is left as it is.",
		Bad:  sink(avroValues, "value.converter.schema.registry.url=registry.example.com:8081"),
		Good: sink(avroValues, registryURL),
	},
	Check: checkMalformedValue,
	role:  judgesValue,
}

var keylessFileReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{(file|dir|directory):/[^:{}]*\}`) })

func checkMalformedValue(p *Pass) {
	for _, u := range p.known {
		if strings.Contains(u.Value, "${") && keylessFileReference().MatchString(u.Value) {
			p.Report(u.Setting, "the reference in %s has no key after its path, so it is not replaced; write ${provider:path:key}", keyOf(u.Setting))
		} else if u.name == "topic.format" && containsAny(u.Value, "$topic", "$timestamp") {
			p.Report(u.Setting, "%s has a variable without braces, so it is not replaced; write ${topic} and ${timestamp}", keyOf(u.Setting))
		} else if value := u.value(); value.Filled() {
			if problem := malformation(u, value); problem != "" {
				p.Report(u.Setting, "%s %s", keyOf(u.Setting), problem)
			}
		}
	}
}

// malformation never shows the value, since a URL may hold a password.
func malformation(u use, value connect.Value) string {
	text := value.Text
	switch u.name {
	case registryURLKey:
		if usesConfluentRegistry(u.owner) && strings.ContainsAny(text, ".:") && !strings.Contains(text, "://") {
			return `has no scheme, so every request to the registry fails; start it with "https://" or "http://"`
		}
	case "connection.url":
		if strings.Contains(u.owner.Plugin.Class, ".jdbc.") && strings.Contains(text, ":") && !strings.Contains(strings.ToLower(text), "jdbc:") {
			return `is no JDBC URL, so no driver accepts it; start it with "jdbc:"`
		}
	case "s3.bucket.name", "aws.s3.bucket.name":
		if strings.Contains(text, "/") && !strings.HasPrefix(text, "arn:") {
			return "is a URL or a path, so the bucket is not found; give the bucket's name alone"
		}
	case connect.TopicsRegexKey:
		if strings.Contains(text, ",") && !strings.ContainsAny(text, "{[") {
			return `has a comma, which no topic's name has, so it matches nothing; separate alternatives with "|"`
		}
	case "format.class", "partitioner.class", "replication.policy.class", "key.subject.name.strategy", "value.subject.name.strategy":
		if meant := intendedHelper(text); meant != "" {
			return "names no class that the plugin has, so the connector cannot run; did you mean " + strconv.Quote(meant) + "?"
		}
	case "auto.offset.reset":
		if !value.Is("earliest", "latest", "none") && !strings.HasPrefix(text, "by_duration:") {
			return `is not a position that a consumer knows, so the task fails at start; use "earliest" or "latest"`
		}
	}
	return ""
}

// helperClasses are those that a plugin's own keys name.
var helperClasses = []string{
	"io.confluent.connect.s3.format.avro.AvroFormat", "io.confluent.connect.s3.format.json.JsonFormat",
	"io.confluent.connect.s3.format.parquet.ParquetFormat", "io.confluent.connect.s3.format.bytearray.ByteArrayFormat",
	"io.confluent.connect.storage.partitioner.DefaultPartitioner", "io.confluent.connect.storage.partitioner.FieldPartitioner",
	"io.confluent.connect.storage.partitioner.TimeBasedPartitioner", "io.confluent.connect.storage.partitioner.DailyPartitioner",
	"io.confluent.connect.storage.partitioner.HourlyPartitioner",
	"io.confluent.kafka.serializers.subject.TopicNameStrategy", "io.confluent.kafka.serializers.subject.RecordNameStrategy",
	"io.confluent.kafka.serializers.subject.TopicRecordNameStrategy",
	mirrorPackage + "DefaultReplicationPolicy", mirrorPackage + "IdentityReplicationPolicy",
}

// intendedHelper recognises a helper class with a slip in it, or without some of its package.
func intendedHelper(class string) string {
	if slices.Contains(helperClasses, class) {
		return ""
	}
	best, name := nearest{written: class, limit: 2}, catalog.SimpleName(class)
	for _, helper := range helperClasses {
		if catalog.SimpleName(helper) == name && strings.HasPrefix(helper, strings.TrimSuffix(class, name)) {
			return helper
		}
		best.offer(helper)
	}
	return best.name
}
