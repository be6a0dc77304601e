package flow

import (
	"fmt"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/convert"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/settings"
)

// followApplications returns the probes on the declared topics, by the name of their environment.
// Those for all environments are under "".
func followApplications(project *connect.Project) map[string]*topicSet {
	sets := map[string]*topicSet{}
	for _, application := range project.Applications {
		journey := followApplication(project, application)
		name := application.Source.Environment.Name
		if sets[name] == nil {
			sets[name] = newTopicSet()
		}
		switch set := sets[name]; {
		case journey.Outcome != report.Delivered:
		case application.Pattern == "":
			set.add(journey)
		default:
			// A declared pattern may claim every topic.
			prefix := literalPrefix(application.Pattern)
			set.patterns[prefix] = append(set.patterns[prefix], journey)
		}
	}
	return sets
}

func followApplication(project *connect.Project, application *connect.Application) *Journey {
	schemaIn := func(file string) *record.Schema {
		text, found := application.SchemaTexts[file]
		if !found {
			return nil
		}
		format := record.JSONSchema
		if strings.HasSuffix(file, ".avsc") {
			format = record.Avro
		}
		schema, err := convert.SchemaOf(format, text)
		if err != nil {
			project.Notices = append(project.Notices, fmt.Sprintf("%q cannot be read as %s, so its fields are unknown: %v", file, format, err))
		}
		return schema
	}
	written := anyRecord
	if written.Topic = record.Exact(application.Name); application.Pattern != "" {
		written.Topic = record.Topic{Name: application.Pattern, Kind: record.PatternTopic}
	}
	// Most keys are no rows.
	written.Key = declaredData(application.Key, schemaIn(application.KeySchema), record.AnySchema)
	written.Value = declaredData(application.Value, schemaIn(application.Schema), &record.Schema{Type: record.StructType, Rest: record.Rest{Open: true}})
	route := &Route{Connector: application.Source}
	probe := endpoint.Probe{Event: endpoint.Row, Record: written}
	route.Journeys = []*Journey{{Route: route, Probe: probe, Trace: route.start().Emit(written)}}
	return route.Journeys[0]
}

// declaredData is a key or a value of a format, with the usual schema if it has none of its own.
func declaredData(format string, schema, usual *record.Schema) record.Data {
	switch {
	case format == "":
		return record.Anything
	case format == settings.NoKey:
		return record.Data{}
	case settings.Formats[format] == record.PlainText:
		schema = record.Optional(record.String)
	case settings.Formats[format] == record.RawBytes:
		schema = record.Optional(record.Bytes)
	case schema == nil:
		schema = usual
	}
	return convert.Unseen(schema)
}
