package transform

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // The container image and the browser have no zone files.

	"github.com/connectlint/connectlint/analyzer/record"
)

const (
	timezoneKey            = "converted.timezone"
	debeziumTimestamp      = "io.debezium.time.Timestamp"
	debeziumMicroTimestamp = "io.debezium.time.MicroTimestamp"
	debeziumNanoTimestamp  = "io.debezium.time.NanoTimestamp"
)

var zoneOffsetForm = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[+-]\d\d:\d\d(:\d\d)?$`) })

// shortZoneIDs pass Debezium's check, which asks TimeZone, and then fail in ZoneId.of.
const shortZoneIDs = "ACT AET AGT ART AST BET BST CAT CNT CST CTT EAT ECT EST HST IET IST JST MIT MST NET NST PLT PNT PRT PST SST VST"

// zoneRules is java.time's. The location is nil for a name that only configure() accepts.
type zoneRules struct{ location *time.Location }

func (o *options) zoneRules() zoneRules {
	name := o.raw(timezoneKey)
	switch {
	case slices.Contains(strings.Fields(shortZoneIDs), name):
		return zoneRules{}
	case strings.HasPrefix(name, "SystemV/"):
		o.giveUp("a SystemV time zone")
	case zoneOffsetForm().MatchString(name):
		parsed, err := time.Parse("-07:00:00", (name + ":00")[:9])
		if _, offset := parsed.Zone(); err == nil && max(offset, -offset) <= 18*60*60 && !strings.Contains(name, ":60") {
			return zoneRules{time.FixedZone("", offset)}
		}
		return zoneRules{}
	}
	location, err := time.LoadLocation(name)
	notInJava := name == "" || name[0] < 'A' || name[0] > 'Z' || slices.Contains([]string{"Local", "Factory", "ROC", "GMT+0", "GMT-0"}, name)
	if err != nil || notInJava {
		o.refuse(timezoneKey, `write a region such as "Europe/Paris", or an offset such as "+05:30"`, "%q is no time zone", timezoneKey)
	}
	return zoneRules{location}
}

func (z zoneRules) offsetAt(instant time.Time) int {
	_, offset := instant.In(z.location).Zone()
	return offset
}

// offsetOfLocal takes a wall clock time given in UTC. In a gap or an overlap it is the earlier offset.
func (z zoneRules) offsetOfLocal(local time.Time) int {
	dayBefore := local.Add(-24 * time.Hour).In(z.location)
	early := z.offsetAt(dayBefore)
	if _, transition := dayBefore.ZoneBounds(); !transition.IsZero() {
		if late := z.offsetAt(transition); local.Unix() >= transition.Unix()+int64(max(early, late)) {
			return late
		}
	}
	return early
}

type timeConversion func(zoneRules, any) (any, error)

func (z zoneRules) convert(conversion timeConversion, value any) (any, error) {
	if z.location == nil {
		fault := record.Faultf(record.BadConfig, timezoneKey, "Java has no rules for this time zone")
		fault.Fix = `write a region such as "America/New_York"`
		return nil, fault
	}
	return conversion(z, value)
}

var epochTicksPerSecond = map[string]int64{"ts_ms": 1e3, "ts_us": 1e6, "ts_ns": 1e9}

// timeConversionOf returns nil for a field that is left alone.
func timeConversionOf(block string, field record.Field) timeConversion {
	switch name := field.Schema.Name; {
	case name == "io.debezium.time.ZonedTimestamp":
		return zoneRules.zonedTimestamp
	case name == "io.debezium.time.ZonedTime":
		return zoneRules.zonedTime
	case name == record.TimestampName:
		return shiftTicks(1e3, false)
	case ticksPerMillisecond[name] > 0:
		return shiftTicks(ticksPerMillisecond[name]*1e3, false)
	case name == "" && block == "source" && epochTicksPerSecond[field.Name] > 0:
		return shiftTicks(epochTicksPerSecond[field.Name], true)
	}
	return nil
}

// shiftTicks reads a column as a wall clock time in the zone, but moves an epoch the other way.
func shiftTicks(perSecond int64, isEpoch bool) timeConversion {
	return func(z zoneRules, value any) (any, error) {
		shift := func(ticks int64) int64 {
			when := time.Unix(ticks/perSecond, ticks%perSecond*(1e9/perSecond))
			if isEpoch {
				return ticks + int64(z.offsetAt(when))*perSecond
			}
			return ticks - int64(z.offsetOfLocal(when))*perSecond
		}
		switch value := value.(type) {
		case int64:
			return shift(value), nil
		case record.Instant:
			return record.Instant(shift(int64(value))), nil
		}
		return nil, record.Faultf(record.BadData, "", "the time is no int64")
	}
}

func (z zoneRules) zonedTimestamp(value any) (any, error) {
	return rezone(value, "2006-01-02T15:04:05.999999999", func(parsed time.Time) (int, error) {
		_, own := parsed.Zone()
		return z.offsetOfLocal(parsed.Add(time.Duration(own) * time.Second)), nil
	})
}

// zonedTime uses the offset in force when the task runs, which is known only if the zone's never changes.
func (z zoneRules) zonedTime(value any) (any, error) {
	return rezone(value, "15:04:05.999999999", func(time.Time) (int, error) {
		winter := time.Date(2027, time.January, 1, 0, 0, 0, 0, time.UTC)
		if z.offsetAt(winter) != z.offsetAt(winter.AddDate(0, 6, 0)) {
			return 0, cannotTell("the zone's offset on the day that the task runs")
		}
		return z.offsetAt(winter), nil
	})
}

func rezone(value any, layout string, offsetFor func(time.Time) (int, error)) (any, error) {
	text, _ := value.(string)
	parsed, err := time.Parse(layout+"Z07:00", text)
	if err != nil {
		return nil, cannotTell("what Java makes of a time that Debezium does not write")
	}
	offset, err := offsetFor(parsed)
	if layout += "Z07:00"; offset%60 != 0 {
		layout += ":00"
	}
	return parsed.In(time.FixedZone("", offset)).Format(layout), err
}
