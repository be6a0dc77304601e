package rules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

// failureKind sorts the exceptions that probes meet, so that each belongs to one rule.
type failureKind int

const (
	transformThrows failureKind = iota
	deleteThrows
	sideRecordThrows
	readThrows
	writeThrows
	topicRefused
	sinkRefuses
)

func kindOf(j *flow.Journey) failureKind {
	stage := j.Stop.Stage
	switch {
	case j.Stop.Fault.Cause == record.IllegalTopic:
		return topicRefused
	case stage.Kind == catalog.Converter && j.Route.Direction == report.Sink:
		return readThrows
	case j.Probe.Event.Removes():
		return deleteThrows
	case stage.Kind == catalog.Connector:
		return sinkRefuses
	case j.Probe.Event != endpoint.Row:
		return sideRecordThrows
	case stage.Kind == catalog.Converter:
		return writeThrows
	}
	return transformThrows
}

// failures returns one journey of a kind for each stage and cause, so topics with the same trace
// give one finding. A stage that fails on ordinary records is not also blamed for the rarer ones.
func (p *Pass) failures(kind failureKind) []*flow.Journey {
	var found []*flow.Journey
next:
	for _, j := range p.Route.Journeys {
		if j.Stop.Fault == nil || j.Outcome == report.Delivered && !losesRow(j) || kindOf(j) != kind || j.Probe.Event != endpoint.Row && p.rowsFail() {
			continue
		}
		for i, other := range found {
			if other.Stop.Stage == j.Stop.Stage && other.Stop.Fault.Cause == j.Stop.Fault.Cause {
				if len(other.Record.Assumptions) > len(j.Record.Assumptions) {
					found[i] = j
				}
				continue next
			}
		}
		found = append(found, j)
	}
	return found
}

// losesRow tells whether a sink's own tolerance drops an ordinary record. Dropping the rarer ones may be its purpose.
func losesRow(j *flow.Journey) bool {
	return j.Verdict.Swallowed != nil && j.Probe.Event == endpoint.Row
}

// rowsFail tells whether the connector has rows, and they all meet a fault.
func (p *Pass) rowsFail() bool {
	fail := false
	for j := range p.rows() {
		if fail = j.Stop.Fault != nil; !fail {
			break
		}
	}
	return fail
}

// reportFailure words a fault as "<stage> fails: <why>, so <fate>". The plugin's own fix comes first.
func (p *Pass) reportFailure(j *flow.Journey, setting *connect.Setting, fix string) *Finding {
	stage, fault := j.Stop.Stage, j.Stop.Fault
	problem := fmt.Sprintf("%s at %s: %s", fate(j), nameOf(stage), fault.Message)
	finding := p.reportOn(j, stage, setting, problem, cmp.Or(fault.Fix, fix))
	if finding == nil {
		return &Finding{}
	}
	finding.About(strings.TrimSpace(readerOf(stage) + " " + fault.Field))
	if j.Upstream == nil && p.Direction == report.Sink && stage.Variant == "Key" {
		// With no writer in sight, the records may have no keys.
		finding.AtMost(report.Warning)
	}
	return finding
}

// authorOf returns the setting of the last transform that made a test true, or nil if none did.
func authorOf(j *flow.Journey, hint string, made func(before, after *record.Record) bool) *connect.Setting {
	for i := len(j.Steps) - 1; i >= 0; i-- {
		stage := j.Steps[i].Stage
		if stage.Kind != catalog.Transform || !made(j.Before(i), &j.Steps[i].Record) {
			continue
		}
		for _, setting := range stage.Config.WithPrefix(stage.Prefix) {
			if setting != stage.Class.Setting && hint != "" && (strings.Contains(setting.Value, hint) || strings.HasSuffix(setting.Key, hint)) {
				return setting
			}
		}
		return stage.Class.Setting
	}
	return nil
}
