package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/javaregex"
	"github.com/connectlint/connectlint/analyzer/record"
	"github.com/connectlint/connectlint/analyzer/report"
)

var patternNeverMatches = Rule{
	Rule: report.Rule{
		ID:          "pattern-never-matches",
		Severity:    report.Warning,
		Summary:     "A router or a predicate matches none of the topics that reach it.",
		Explanation: "The pattern must match the whole name, as earlier routers have left it. The rule speaks only when every topic is known by name, and when ignoring case would not help.",
		Bad:         source(router, "transforms.route.regex=aud", "transforms.route.replacement=log"),
		Good:        source(router, "transforms.route.regex=aud(.*)", "transforms.route.replacement=log$1"),
	},
	Check: checkPatternNeverMatches,
}

func checkPatternNeverMatches(p *Pass) {
	if !p.Route.SeesAllTopics {
		return
	}
	for _, s := range p.skips(record.NoMatch, true) {
		p.judgePattern(s.stage, s.stage.Get(s.Key), nameOf(s.stage)+" renames nothing")
	}
	for _, stage := range p.Transforms {
		if gate := stage.Gate; gate != nil && gate.Predicate != nil && gate.Predicate.Is(kafkaTransforms+"predicates.TopicNameMatches") {
			consequence := nameOf(stage) + " never runs"
			if gate.Negate.True() {
				consequence = nameOf(stage) + " always runs"
			}
			p.judgePattern(stage, gate.Predicate.Get("pattern"), consequence)
		}
	}
}

func (p *Pass) judgePattern(stage *connect.Component, value connect.Value, consequence string) {
	pattern, err := javaregex.CompileIgnoreCase(value.Text)
	if err != nil || !value.Filled() || value.Setting == nil {
		return
	}
	mayMatch := func(topic record.Topic) bool {
		matched, err := pattern.Matches(topic.Name)
		return matched || err != nil || topic.Kind != record.ExactTopic
	}
	var first *flow.Journey
	var names []string
	stale := false
	for _, j := range p.Route.Journeys {
		step := j.StepOf(stage)
		if step < 0 && j.Stop.Stage == stage {
			step = len(j.Steps)
		}
		if j.Outcome == report.UnknownOutcome && step < 0 || step >= 0 && mayMatch(j.Before(step).Topic) {
			return
		}
		if step >= 0 && len(names) < 3 && !slices.Contains(names, j.Before(step).Topic.Name) {
			names = append(names, j.Before(step).Topic.Name)
		}
		if step >= 0 {
			first, stale = cmp.Or(first, j), stale || mayMatch(j.Probe.Record.Topic)
		}
	}
	// A guard against topics that the connector does not have today does no harm.
	isGuard := stage.Gate != nil && stage.Gate.Predicate != nil && value.Setting == stage.Gate.Predicate.Get("pattern").Setting && stage.Is(filterClass) != stage.Gate.Negate.True()
	isPart := slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, value.Text) })
	if first == nil || isGuard && !stale && !isPart {
		return
	}
	fix := "it must match the whole name"
	if stale {
		fix = "an earlier transform has renamed the topic, so match its new name"
	}
	problem := fmt.Sprintf("%s does not match %s, so %s", value.Setting.Quoted(), either(names), consequence)
	alone := *first
	alone.Upstream = nil
	if finding := p.reportOn(&alone, stage, value.Setting, problem, fix); finding != nil {
		finding.About(readerOf(stage))
	}
}
