package change

import (
	"fmt"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
	"github.com/connectlint/connectlint/analyzer/flow"
	"github.com/connectlint/connectlint/analyzer/report"
	"github.com/connectlint/connectlint/analyzer/rules"
)

// Rule is one kind of change that is dangerous though both versions are right.
type Rule struct {
	rules.Rule
	// check looks at one connector that both sides have, and checkAll at the whole change.
	check, checkAll func(*pass)
}

// Rules lists them with the most serious first. On one line, only the first gives a finding.
var Rules = []*Rule{
	&nameReused,
	&moreDataLeaves,
	&positionLost,
	&failuresNowLost,
	&destinationChanged,
	&formatChanged,
	&keyChanged,
	&tableNotBackfilled,
	&transformsReordered,
	&upgradeFlipsDefault,
	&schemaBreaksOldData,
	&readerLeftWithoutWriter,
}

func warning(docs report.Rule) rules.Rule {
	docs.Severity, docs.AboutChange = report.Warning, true
	return rules.Rule{Rule: docs}
}

// danger is a finding, with what is needed to tell whether another has the same cause.
type danger struct {
	*rules.Finding
	// delta is nil for a finding that no one connector's edit caused.
	delta *Delta
	// stage is the edited one that caused it, or nil.
	stage *stagePair
}

// pass is one rule's view of one delta, or of the whole change.
type pass struct {
	*Comparison
	*Delta
	rule    *Rule
	dangers []*danger
}

// warn adds a finding on a setting, or on the class if that is nil. effect is its clause in the sentence.
func (p *pass) warn(setting *connect.Setting, subject, effect, format string, args ...any) *danger {
	if setting == nil {
		setting = p.now.Anchor()
	}
	if !slices.ContainsFunc(p.dangers, func(earlier *danger) bool {
		return earlier.Setting == setting && earlier.delta == p.Delta && earlier.Rule == &p.rule.Rule
	}) {
		p.effects = append(p.effects, effect)
	}
	found := p.warnAt(p.now.Connector, setting.Span(), subject, format, args...)
	found.Setting, found.delta = setting, p.Delta
	return found
}

func (p *pass) warnAt(connector *connect.Connector, span document.Span, subject, format string, args ...any) *danger {
	found := &danger{Finding: &rules.Finding{
		Rule: &p.rule.Rule, Severity: p.rule.Severity, Connector: connector, Span: span, Subject: subject, Message: fmt.Sprintf(format, args...),
	}}
	p.dangers = append(p.dangers, found)
	return found
}

func (d *danger) by(stage *stagePair) *danger {
	d.stage = stage
	return d
}

// reaching points at the readers that the change reaches.
func (d *danger) reaching(readers []flow.Link) *danger {
	for _, reader := range readers[:min(len(readers), mostNamed)] {
		d.See(subscriptionOf(reader.Connector).Span(), connect.Quote(reader.Name)+" reads "+connect.Quote(reader.Topic)+" here")
	}
	return d
}

// assuming words what a finding from the probes rests on, to follow its problem.
func (d *Delta) assuming() string {
	if len(d.bridged) == 0 {
		return ""
	}
	return ", assuming that " + quoted(d.bridged) + " " + agree(d.bridged, "leaves", "leave") + " that alone"
}

// Dangers returns the findings about the change, one for each cause. fresh are the head's ordinary
// findings that are new and shown. Those among them that take the place of a danger are returned too.
func (c *Comparison) Dangers(base, fresh []*rules.Finding, shown func(*rules.Finding) bool) (findings []*rules.Finding, standIns map[*rules.Finding]bool) {
	c.repaired = map[*connect.Setting]bool{}
	for _, finding := range base {
		if finding.Severity == report.Error && finding.Setting != nil && !finding.Rule.Security {
			c.repaired[finding.Setting] = true
		}
	}
	onConnector := map[*connect.Connector][]*rules.Finding{}
	for _, finding := range fresh {
		onConnector[finding.Connector] = append(onConnector[finding.Connector], finding)
	}
	standIns = map[*rules.Finding]bool{}
	type line struct {
		document.Span
		subject string
	}
	taken, others := map[line]*danger{}, map[*danger][]string{}
	for _, found := range c.check() {
		place := line{Span: found.Span}
		if found.Setting == nil || found.Setting == found.Connector.Anchor() && found.stage == nil {
			// It stands here for want of a line of its own.
			place.subject = found.Subject
		}
		if !shown(found.Finding) {
			findings = append(findings, found.Finding)
		} else if at := slices.IndexFunc(onConnector[found.Connector], found.sharesCause); at >= 0 {
			standIns[onConnector[found.Connector][at]] = true
		} else if first := taken[place]; first == nil {
			taken[place], findings = found, append(findings, found.Finding)
		} else if first.Connector != found.Connector && found.Connector != nil {
			others[first] = append(others[first], found.Connector.Name)
		}
	}
	for first, names := range others {
		first.Message = fmt.Sprintf("for %s: %s", quoted(distinct(append([]string{first.Connector.Name}, names...))), first.Message)
	}
	return findings, standIns
}

func (c *Comparison) check() (dangers []*danger) {
	for _, route := range c.head.Routes {
		d := c.deltas[route.Connector]
		if d == nil || d.Status != report.Modified {
			continue
		}
		p := &pass{Comparison: c, Delta: d}
		for _, p.rule = range Rules {
			// Two connectors that only share a name differ in everything.
			if p.rule.check != nil && (len(p.dangers) == 0 || p.dangers[0].Rule != &nameReused.Rule) {
				p.rule.check(p)
			}
		}
		dangers = append(dangers, p.dangers...)
	}
	p := &pass{Comparison: c, dangers: dangers}
	for _, p.rule = range Rules {
		if p.rule.checkAll != nil {
			p.rule.checkAll(p)
		}
	}
	return p.dangers
}

// sharesCause tells whether an ordinary finding on the same connector is about the same edit.
func (d *danger) sharesCause(other *rules.Finding) bool {
	switch {
	case other.Severity < report.Warning || other.Setting == nil || other.Rule.ID == "literal-secret":
		return false
	case other.Setting == d.Setting:
		return d.Setting != d.Connector.Anchor() || d.Rule == &failuresNowLost.Rule
	case d.Rule == &moreDataLeaves.Rule && other.Rule.Security:
		return true
	case d.Rule == &failuresNowLost.Rule:
		return other.Rule.ID == "errors-vanish"
	}
	return d.stage != nil && strings.HasPrefix(other.Setting.Key+".", d.stage.stage().Prefix) && d.stage.stage().Prefix != ""
}
