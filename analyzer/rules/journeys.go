package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// reportOn adds a finding that a journey shows at a stage, with what the journey assumes and where
// its probe came from. It returns nil if an earlier finding already explains that stage.
func (p *Pass) reportOn(j *flow.Journey, stage *connect.Component, setting *connect.Setting, problem, fix string) *Finding {
	if p.explained(stage, setting) {
		return nil
	}
	assumptions := j.Record.Assumptions
	if len(assumptions) > 0 {
		problem += ", assuming that " + strings.Join(assumptions, " and ")
	}
	at := setting
	if at == nil || at != p.Config.Setting(at.Key) {
		at = p.topicsSetting()
	}
	finding := p.Report(at, "%s; %s", problem, fix).assuming(len(assumptions) > 0 || p.DirectionGuessed)
	finding.stage = stage
	if setting != nil && at != setting {
		finding.See(setting.Span(), "the worker sets it here")
	}
	if j.Upstream != nil {
		label, cause := "%s writes %s here", causeUpstream(j.Upstream, stage)
		if cause != j.Upstream.Route.Config.Setting(cause.Key) && stage.Kind == catalog.Converter {
			label = "%s writes %s with this converter of its worker"
		}
		finding.See(cause.Span(), fmt.Sprintf(label, connect.Quote(j.Upstream.Route.Name), connect.Quote(j.Probe.Record.Topic.Name)))
	}
	return finding
}

// explained tells whether a stage has a finding already. What a probe then meets there is its symptom.
func (p *Pass) explained(stage *connect.Component, setting *connect.Setting) bool {
	if stage.Prefix != "" && slices.ContainsFunc(p.strays, func(s stray) bool { return s.meant != "" && concerns(s.meant, stage) }) {
		return true
	}
	return slices.ContainsFunc(p.findings, func(earlier *Finding) bool {
		switch {
		case earlier.Severity == report.Note, earlier.Rule.ID == literalSecret.ID:
			return false
		case earlier.Setting != nil && earlier.Setting == setting && setting != p.topicsSetting():
			return true
		case stage.Kind == catalog.Connector:
			return earlier.Rule.role == explainsShape
		}
		return earlier.stage == stage || earlier.Setting != nil && concerns(earlier.Setting.Key, stage)
	})
}

func concerns(key string, stage *connect.Component) bool {
	if stage.Gate != nil && stage.Gate.Predicate != nil && concerns(key, stage.Gate.Predicate) {
		return true
	}
	return strings.HasPrefix(key+".", stage.Prefix)
}

// topicsSetting is where a finding sits when no setting of the connector is to blame.
func (p *Pass) topicsSetting() *connect.Setting {
	if p.Direction != report.Sink {
		return p.Anchor()
	}
	return cmp.Or(p.Config.Setting(connect.TopicsKey), p.Config.Setting(connect.TopicsRegexKey), p.Anchor())
}

// causeUpstream picks the writer's line that bears on a sink's stage.
func causeUpstream(upstream *flow.Journey, stage *connect.Component) *connect.Setting {
	writer := upstream.Route
	if stage.Kind == catalog.Converter {
		return cmp.Or(counterpart(writer.Connector, stage).Class.Setting, writer.Anchor())
	}
	return cmp.Or(upstream.Probe.Setting, writer.Anchor())
}

// counterpart returns a connector's converter for the same part of the record.
func counterpart(connector *connect.Connector, converter *connect.Component) *connect.Component {
	all := connector.Converters()
	return all[slices.IndexFunc(all, func(own *connect.Component) bool { return own.Name == converter.Name })]
}

// settingOf returns a stage's setting for a key, else the one that names its class.
func settingOf(stage *connect.Component, key string) *connect.Setting {
	if key == "" {
		return stage.Class.Setting
	}
	return cmp.Or(stage.Config.Setting(stage.Prefix+key), stage.Class.Setting)
}

// nameOf names a stage in a sentence, as in `MaskField$Value "mask"`.
func nameOf(stage *connect.Component) string {
	if stage.Kind == catalog.Transform || stage.Kind == catalog.Predicate {
		return readerOf(stage) + " " + connect.Quote(stage.Name)
	}
	return readerOf(stage)
}

// fate says what a fault does to records of a journey's kind, as in "the first delete stops the task".
func fate(j *flow.Journey) string {
	records := string(j.Probe.Event)
	switch j.Probe.Event {
	case endpoint.Row:
		records = "record"
	case endpoint.Tombstone:
		records = "deleted row's tombstone"
	}
	switch j.Outcome {
	case report.Delivered:
		return "every " + records + " is thrown away"
	case report.Tolerated:
		return "every " + records + " is skipped"
	case report.DeadLettered:
		return "every " + records + " goes to the dead letter topic"
	case report.UnknownOutcome:
		return "every " + records + " fails"
	}
	return "the first " + records + " stops the task"
}

// sideOf returns the part of a record that a stage works on.
func sideOf(stage *connect.Component, r *record.Record) record.Data {
	if stage.Variant == "Key" || stage.Name == connect.KeyConverterKey {
		return r.Key
	}
	return r.Value
}

// rows yields the journeys of ordinary records.
func (p *Pass) rows() func(func(*flow.Journey) bool) {
	return func(yield func(*flow.Journey) bool) {
		for _, j := range p.Route.Journeys {
			if j.Probe.Event == endpoint.Row && !yield(j) {
				return
			}
		}
	}
}

// skip is something that a transform silently passes over on a journey.
type skip struct {
	*flow.Journey
	step  int
	stage *connect.Component
	*record.Fault
}

// skips returns what transforms pass over in the first row that reaches them. With everywhere, it
// keeps only what they pass over in every row, since a chain may serve tables that differ.
func (p *Pass) skips(cause record.Cause, everywhere bool) []skip {
	var found []skip
	for j := range p.rows() {
		for i := range j.Steps {
			step := &j.Steps[i]
			for _, fault := range step.Skipped {
				same := func(other skip) bool { return other.stage == step.Stage && other.Field == fault.Field }
				if fault.Cause == cause && !slices.ContainsFunc(found, same) {
					found = append(found, skip{j, i, step.Stage, fault})
				}
			}
		}
	}
	return slices.DeleteFunc(found, func(s skip) bool { return everywhere && !p.alwaysSkips(s) })
}

func (p *Pass) alwaysSkips(s skip) bool {
	for j := range p.rows() {
		index := j.StepOf(s.stage)
		if index < 0 {
			if j.Outcome == report.UnknownOutcome {
				return false
			}
			continue
		}
		same := func(fault *record.Fault) bool { return fault.Cause == s.Cause && fault.Field == s.Field }
		if step := &j.Steps[index]; !step.Bypassed && !slices.ContainsFunc(step.Skipped, same) {
			return false
		}
	}
	return true
}
