package change

import (
	"slices"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/rules"
)

// findingIdentity holds no line and no alias, so that a finding stays old when text moves.
type findingIdentity struct {
	connector *connect.Connector
	file      string
	rule      *rules.Rule
	subject   string
}

// Old returns the head's findings that the base had too, at the same or a higher severity. Each
// of the base's findings excuses only one of the head's.
func (c *Comparison) Old(base, head []*rules.Finding) map[*rules.Finding]bool {
	excuses := make(map[findingIdentity][]*rules.Finding, len(base))
	for _, finding := range base {
		id := identityOf(finding, finding.Connector, finding.Span.File.Path)
		excuses[id] = append(excuses[id], finding)
	}
	old := make(map[*rules.Finding]bool, len(base))
	// Among findings of one identity, those that still read the same are the old ones.
	for _, needsSameWords := range []bool{true, false} {
		for _, finding := range head {
			before := c.before[finding.Connector]
			if old[finding] || finding.Connector != nil && before == nil {
				continue
			}
			id := identityOf(finding, before, c.BasePath(finding.Span.File.Path))
			match := slices.IndexFunc(excuses[id], func(excuse *rules.Finding) bool {
				return excuse.Severity >= finding.Severity && (!needsSameWords || excuse.Message == finding.Message)
			})
			if match >= 0 {
				old[finding], excuses[id] = true, slices.Delete(excuses[id], match, match+1)
			}
		}
	}
	return old
}

func identityOf(finding *rules.Finding, connector *connect.Connector, file string) findingIdentity {
	if connector != nil {
		file = ""
	}
	return findingIdentity{connector, file, finding.Rule, finding.Identity()}
}
