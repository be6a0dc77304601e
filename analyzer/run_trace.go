package analyzer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/dryrun"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/sample"
)

// tracer runs records and turns their traces into plain data.
type tracer struct {
	connector *connect.Connector
	pipeline  *dryrun.Pipeline
	refusal   *report.RunError
	stages    map[*connect.Component]report.RunStage
	states    stateWriter
}

func newTracer(c *connect.Connector, pipeline *dryrun.Pipeline, refusal *report.RunError) *tracer {
	return &tracer{connector: c, pipeline: pipeline, refusal: refusal, stages: map[*connect.Component]report.RunStage{}, states: stateWriter{connector: c}}
}

func (t *tracer) stage(component *connect.Component) report.RunStage {
	stage, known := t.stages[component]
	if !known {
		stage = runStage(component)
		t.stages[component] = stage
	}
	return stage
}

func (t *tracer) trace(input *sample.Input, result *report.RunRecord) {
	t.states.reset()
	var trace dryrun.Trace
	var before *record.Record
	sink := t.connector.Direction == report.Sink
	if sink {
		result.Input, trace = t.states.message(&input.Message, nil), t.pipeline.Consume(input.Message)
	} else {
		result.Input, trace, before = new(t.states.record(&input.Emitted)), t.pipeline.Emit(input.Emitted), &input.Emitted
	}
	if t.refusal != nil {
		result.Outcome, result.Error = report.Failed, t.refusal
		return
	}
	result.Outcome, result.Logged, result.Error = trace.Outcome, trace.Logged, t.errorOf(trace.Stop)
	last := result.Input
	for i := range trace.Steps {
		step := &trace.Steps[i]
		result.Steps = append(result.Steps, report.Step{Stage: t.stage(step.Stage), Record: t.states.record(&step.Record)})
		now := &result.Steps[i]
		now.Notes = notesOn(step, before, last, &now.Record)
		before, last = &step.Record, &now.Record
	}
	switch {
	case trace.Outcome == report.Filtered:
		result.DroppedBy = t.stage(trace.Stop.Stage).Name
	case trace.Outcome == report.Delivered && sink:
		result.Output = last
	case trace.Outcome == report.Delivered:
		result.Output = t.states.message(&trace.Written, last)
	}
	if trace.DeadLetter != nil {
		result.DeadLetter = t.states.message(trace.DeadLetter, nil)
	}
}

func notesOn(step *dryrun.Step, before *record.Record, was, is *report.State) (notes []string) {
	if step.Bypassed {
		return []string{"not applied, because of its predicate"}
	}
	for _, skipped := range step.Skipped {
		notes = append(notes, "no effect: "+skipReason(skipped))
	}
	if before != nil && retyped(before.Key, step.Record.Key, was.Key, is.Key) {
		notes = append(notes, "the key's schema or types changed")
	}
	if before != nil && retyped(before.Value, step.Record.Value, was.Value, is.Value) {
		notes = append(notes, "the value's schema or types changed")
	}
	return notes
}

// retyped finds a change that JSON does not show.
func retyped(before, after record.Data, was, is report.Content) bool {
	return !sameData(before, after) && slices.Equal(was.JSON, is.JSON) && (!before.Schema.Equal(after.Schema) || !record.Equal(before.Value, after.Value))
}

func skipReason(skipped *record.Fault) string {
	switch skipped.Cause {
	case record.MissingField:
		return "the record has no field " + connect.Quote(skipped.Field)
	case record.NoMatch:
		return "the pattern does not match the topic"
	case record.NotEnvelope:
		return "this is not a Debezium change event"
	case record.NoSchema:
		return "the record has no schema"
	}
	return cmp.Or(skipped.Message, connect.Quote(skipped.Key)+" does not apply to this record")
}

func (t *tracer) errorOf(stop dryrun.Stop) *report.RunError {
	if stop.Fault == nil && stop.Unknown == nil {
		return nil
	}
	described := &report.RunError{Stage: t.stage(stop.Stage).Name, AtStart: stop.AtStart}
	var parts []string
	if stop.Fault != nil {
		described.Field, parts = stop.Fault.Field, append(parts, stop.Fault.Error())
	}
	if stop.Fault != nil && stop.Fault.Cause == record.NullData && stop.Fault.Fix == "" && stop.Stage.Variant == "Value" {
		parts = append(parts, "to let tombstones pass, give the transform a negated RecordIsTombstone predicate")
	}
	if stop.Unknown != nil {
		parts = append(parts, stop.Unknown.Error())
		if advice := t.howToSettle(stop); advice != "" {
			parts = append(parts, advice)
		}
	}
	described.Message = strings.Join(parts, "; ")
	return described
}

func (t *tracer) howToSettle(stop dryrun.Stop) string {
	stage := stop.Stage
	switch {
	case stop.Fault != nil:
		return "give it with --set " + connect.ToleranceKey + "=none or all"
	case stage.Inherited && stage.Class.Unknown:
		return fmt.Sprintf("say which the worker uses, as in --set %s=org.apache.kafka.connect.json.JsonConverter --set %[1]s.schemas.enable=false", stage.Name)
	}
	if key := t.unknownKey(stage); key != "" {
		return "fill in the placeholder with --set " + connect.Safe(key) + "=VALUE"
	}
	switch {
	case stage.Plugin != nil && !strings.HasPrefix(stop.Unknown.Error(), "what "+connect.Quote(stage.ShortClass())):
		return ""
	case stage.Kind == catalog.Converter:
		return "try a converter like it with --set " + stage.Name + "=CLASS"
	}
	var others []string
	for _, transform := range t.connector.Transforms {
		if transform != stage {
			others = append(others, transform.Name)
		}
	}
	return "to see the rest without it, pass --set transforms=" + connect.Safe(strings.Join(others, ","))
}

// unknownKey finds a placeholder among the settings that a stage or its predicate reads.
func (t *tracer) unknownKey(stage *connect.Component) string {
	prefixes := []string{stage.Prefix}
	if stage.Gate != nil && stage.Gate.Predicate != nil {
		prefixes = append(prefixes, stage.Gate.Predicate.Prefix)
	}
	for _, setting := range t.connector.Config.Settings {
		own := func(prefix string) bool { return prefix != "" && strings.HasPrefix(setting.Key+".", prefix) }
		// A registry's address and credentials never decide an outcome.
		if setting.Unknown && slices.ContainsFunc(prefixes, own) && !strings.Contains(setting.Key, "registry") && !strings.Contains(setting.Key, "auth") {
			return setting.Key
		}
	}
	for _, setting := range t.connector.Config.Settings {
		if setting.Unknown && (setting.Key == connect.TransformsKey || namesTopic(setting.Key)) && stage.Plugin != nil {
			return setting.Key
		}
	}
	return ""
}

func namesTopic(key string) bool {
	return slices.Contains([]string{"topic", "topics", "topics.regex", "topic.prefix", "kafka.topic", "source.cluster.alias"}, key)
}
