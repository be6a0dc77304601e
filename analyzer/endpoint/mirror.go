package endpoint

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/record"
)

// mirrorEmits follows MirrorSourceTask.convertRecord.
func mirrorEmits(c *connect.Connector) (probes []Probe) {
	source := SourceOf(c)
	list, _ := source.Selection()
	add := func(topic record.Topic) {
		key := record.Optional(record.Bytes)
		probes = append(probes, Probe{Row, record.Record{
			Topic: topic, Partition: someNumber, Timestamp: someNumber, MoreHeaders: true,
			Key: record.Data{Schema: key, Value: unknownOf(key, false)}, Value: unseen(record.Required(record.Bytes)),
		}, list.Setting})
	}
	start := source.Topic("")
	if list.Unknown || start.Kind != record.ExactTopic || c.Config.Setting("topic.filter.class") != nil {
		add(unknownTopic)
		return probes
	}
	var open []string
	for _, item := range patternsOf(list) {
		names := literalsOf(item)
		if names == nil || len(probes)+len(names) > maxTopicsFollowed {
			open = append(open, item)
			continue
		}
		for _, name := range names {
			add(exactTopic(literal(start.Name), literal(name)))
		}
	}
	if open != nil {
		add(topicsAfter(start, "(?:"+alternatives(open)+")"))
	} else if probes == nil {
		add(unknownTopic)
	}
	return probes
}

// mirrorBookkeeping is what the checkpoint and heartbeat connectors write, in MirrorMaker's own binary form.
func mirrorBookkeeping(*connect.Connector) []Probe {
	bytes := unseen(record.Required(record.Bytes))
	return []Probe{{Row, record.Record{Topic: unknownTopic, Partition: record.Known(0), Timestamp: someNumber, Key: bytes, Value: bytes}, nil}}
}

const byteArrayConverter = "org.apache.kafka.connect.converters.ByteArrayConverter"

func checkMirrorBookkeeping(connector *connect.Connector) (problems []Problem) {
	checkMirrorConverters(settingsCheck{Component: connector.Component, problems: &problems}, connector, "MirrorMaker's own clients cannot read them")
	return problems
}

func checkMirrorSource(connector *connect.Connector) (problems []Problem) {
	c := settingsCheck{Component: connector.Component, problems: &problems}
	checkMirrorConverters(c, connector, "the copy differs from the original")
	// A worker that we cannot see, and that supplies the other converters too, may be set up for mirroring.
	headers := connector.HeaderConverter.OrDefaultHeaderConverter()
	if len(problems) == 0 && connector.ValueConverter.Is(byteArrayConverter) && altersBytes(headers) {
		problem := c.reportConverter(headers, "the header converter is %s, which writes each mirrored header as text such as Base64; set header.converter to %s", headers.ShortClass(), byteArrayConverter)
		problem.Assumed = true
	}
	for _, side := range []string{"source", "target"} {
		names := func(s *connect.Setting) bool {
			return strings.HasSuffix(s.Key, "bootstrap.servers") && (strings.HasPrefix(s.Key, side) || strings.HasPrefix(s.Key, "admin."))
		}
		if key := side + ".cluster.bootstrap.servers"; !c.Config.Partial && !slices.ContainsFunc(c.Config.Settings, names) {
			c.report(Conflict, nil, []string{key}, "%s is not set, so the connector fails at start; set it, even for the worker's own cluster", key).Assumed = true
			break
		}
	}
	return problems
}

func checkMirrorConverters(c settingsCheck, connector *connect.Connector, harm string) {
	// A transform other than Kafka's own may decode the bytes first.
	if slices.ContainsFunc(connector.Transforms, func(t *connect.Component) bool { return t.Plugin == nil || t.Plugin.Product != "kafka" }) {
		return
	}
	for _, converter := range []*connect.Component{connector.ValueConverter, connector.KeyConverter} {
		if altersBytes(converter) {
			part, _, _ := strings.Cut(converter.Name, ".")
			problem := c.reportConverter(converter, "%s encodes the raw bytes of each %s again, so %s; set the key, value and header converters to %s", converter.ShortClass(), part, harm, byteArrayConverter)
			problem.Assumed = problem.Assumed || len(connector.Transforms) > 0
			return
		}
	}
}

func altersBytes(converter *connect.Component) bool {
	return converter.Plugin != nil && !converter.Is(byteArrayConverter)
}

// reportConverter sits on the class when the converter is the worker's, and points there.
func (c settingsCheck) reportConverter(converter *connect.Component, format string, args ...any) *Problem {
	problem := c.report(AltersBytes, converter.Class.Setting, []string{converter.Name}, format, args...)
	if converter.Inherited {
		problem.Setting, problem.Cause = nil, converter.Class.Setting
	}
	if converter.Assumption != "" {
		problem.Assumed, problem.Message = true, "assuming that "+converter.Assumption+", "+problem.Message
	}
	return problem
}
