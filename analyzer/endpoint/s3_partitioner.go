package endpoint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// partitionerOf returns the short name of one of Confluent's own partitioners, or "" for any other.
func partitionerOf(c *connect.Component) string {
	class := c.Get(s3Partitioner)
	name, isOwn := strings.CutPrefix(class.Text, "io.confluent.connect.storage.partitioner.")
	name = strings.TrimSuffix(name, "Partitioner")
	if class.Unknown || !isOwn || !slices.Contains([]string{"Default", "Field", "TimeBased", "Daily", "Hourly"}, name) {
		return ""
	}
	return name
}

func partitionsByTime(c *connect.Component) bool {
	name := partitionerOf(c)
	return name == "TimeBased" || name == "Daily" || name == "Hourly"
}

func (s s3Sink) partition(value record.Data) Verdict {
	switch {
	case partitionerOf(s.Component) == "Field":
		if isNotStruct(value) {
			return refuseNonStruct(value, "FieldPartitioner reads only structs").reported()
		}
		return s.refuseMissingPaths(value, "partition.field.name")
	case partitionsByTime(s.Component) && s.Get("timestamp.extractor").Is("RecordField"):
		if hasNoFields(value) {
			return refuse(record.NoFields, "timestamp.extractor", "the value is "+typeInWords(value)+", so it has no field to take the time from", fieldsFix)
		}
		return s.refuseMissingPaths(value, "timestamp.field")
	}
	return Verdict{}
}

// refuseMissingPaths judges the first step of each dotted path that a key names.
func (s s3Sink) refuseMissingPaths(value record.Data, key string) Verdict {
	for _, path := range knownItems(s.Get(key)) {
		if _, presence := fieldPresence(value, path); presence == record.Absent {
			first, _, _ := strings.Cut(path, ".")
			if verdict := refuseMissing(value, "value", key, first); verdict.Fault != nil {
				return verdict
			}
		}
	}
	return Verdict{}
}

// checkS3Partitioner follows each partitioner's configure.
func checkS3Partitioner(c settingsCheck) {
	name := partitionerOf(c.Component)
	switch name {
	case "":
		return
	case "TimeBased":
		checkTimeBasedPartitioner(c)
	case "Daily", "Hourly":
		c.needs(s3Partitioner, failsAtStart, "locale", "timezone")
		ignoredByPartitioner(c, "use TimeBasedPartitioner", "path.format")
	default:
		ignoredByPartitioner(c, "use a time-based partitioner", "path.format", "partition.duration.ms", "rotate.interval.ms", "timestamp.extractor")
	}
	if name == "Field" && c.Get("partition.field.name").Empty() {
		c.noEffect("FieldPartitioner has no partition.field.name, so nothing is partitioned; name the fields", s3Partitioner, "partition.field.name")
	} else if name != "Field" {
		ignoredByPartitioner(c, "use FieldPartitioner", "partition.field.name")
	}
	if partitionsByTime(c.Component) && c.Get("timestamp.extractor").Is("Wallclock", "Record") {
		c.ignored("timestamp.field", "timestamp.extractor", "set that to RecordField")
	}
}

// ignoredByPartitioner reports the first of the keys that is set, since they share one cause.
func ignoredByPartitioner(c settingsCheck, fix string, keys ...string) {
	index := slices.IndexFunc(keys, c.changes)
	if index < 0 {
		return
	}
	if keys[index] == "rotate.interval.ms" {
		fix = "use rotate.schedule.interval.ms"
	}
	c.noEffect(fmt.Sprintf("%s has no effect with %sPartitioner; %s, or remove it", keys[index], partitionerOf(c.Component), fix), keys[index], s3Partitioner)
}

func checkTimeBasedPartitioner(c settingsCheck) {
	needed := []string{"path.format", "locale", "timezone"}
	if c.Config.Lacks("partition.duration.ms") {
		needed = append(needed, "partition.duration.ms")
	}
	c.needs(s3Partitioner, failsAtStart, needed...)
	if format := c.Get("path.format"); format.Filled() {
		if letter := illegalJodaLetter(format.Text); letter != 0 {
			c.conflict(fmt.Sprintf("%s, and %q is no letter of a date pattern, so %s; put literal text in single quotes, as in 'year'=YYYY",
				c.shows("path.format"), letter, failsAtStart), "path.format")
		}
	}
}

// illegalJodaLetter returns the first unquoted letter that Joda's DateTimeFormat does not know, or 0.
func illegalJodaLetter(pattern string) rune {
	quoted := false
	for _, r := range pattern {
		quoted = quoted != (r == '\'')
		if isLetter := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'; isLetter && !quoted && !strings.ContainsRune("GCYxweEyDMdaKhHkmsSzZ", r) {
			return r
		}
	}
	return 0
}
