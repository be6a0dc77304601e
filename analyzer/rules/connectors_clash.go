package rules

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/endpoint"
	"github.com/connectlint/connectlint/analyzer/parallel"
	"github.com/connectlint/connectlint/analyzer/report"
)

var connectorsClash = Rule{
	Rule: report.Rule{
		ID:       "connectors-clash",
		Severity: report.Error,
		Summary:  "Two connectors use something that only one can have.",
		Explanation: "A replication slot, a filtered publication, a MySQL server id, a Debezium topic prefix or schema history topic, and a sink's consumer group " +
			"each belong to one connector. Defaults count. Connectors clash inside one environment, or across folders of one stage if they name the same " +
			"dotted host. Two files with one connector name never clash, nor does a stopped or paused connector. An error needs different tables, and " +
			"a dotted host or a declared environment. Two that write one table to one topic are taken for variants, and get a note.",
		Bad:  twoCaptures(""),
		Good: twoCaptures("slot.name=orders\n"),
	},
	CheckProject: checkConnectorsClash,
}

func twoCaptures(more string) []report.ExampleFile {
	second := strings.NewReplacer("crm-cdc", "orders-cdc", "prefix=crm", "prefix=orders", "public.users", "public.orders").Replace(cdcSource)
	return append(cdc(), example("orders.properties", second+more)...)
}

// holder is a connector with one of its claims.
type holder struct {
	*connect.Connector
	claim *endpoint.Claim
}

func (h holder) setting() *connect.Setting { return cmp.Or(h.claim.Setting, h.Anchor()) }

// holding is a resource in an environment. Across folders it is also tied to a host.
type holding struct {
	environment       connect.Environment
	resource          *endpoint.Resource
	scope, name, host string
}

// holders keeps, in file order, who has claimed each resource.
type holders map[holding][]holder

// rivalsTried bounds the search among the holders of one resource, which keeps the rule linear.
const rivalsTried = 16

// add notes a claim, and returns the nearest earlier one that it clashes with.
func (all holders) add(at holding, h holder) (rival holder, found bool) {
	earlier := all[at]
	all[at] = append(earlier, h)
	for _, other := range slices.Backward(earlier[max(0, len(earlier)-rivalsTried):]) {
		agree := h.claim.Use != "" && h.claim.Use == other.claim.Use
		if other.Name != h.Name && !agree && (at.host == "" || other.Environment != h.Environment) && (!found || isVariant(h, rival) && !isVariant(h, other)) {
			rival, found = other, true
		}
	}
	return rival, found
}

// isVariant recognises two that write the same table to the same topic, which nobody means to run together.
func isVariant(a, b holder) bool {
	return a.claim.Work.Overlaps(b.claim.Work) && a.claim.Work.To == b.claim.Work.To
}

func checkConnectorsClash(p *ProjectPass) {
	if len(p.Connectors) < 2 {
		return
	}
	all := make(holders, 2*len(p.Connectors))
	for i, claims := range parallel.Map(p.Connectors, endpoint.ClaimsOf) {
		c := p.Connectors[i]
		if !runs(c) {
			continue
		}
		var reported *endpoint.Resource
		for j := range claims {
			h := holder{c, &claims[j]}
			at := holding{environment: c.Environment, resource: h.claim.Resource, scope: h.claim.Scope, name: h.claim.Name}
			rival, found := all.add(at, h)
			if isDottedName(h.claim.Host) {
				at.environment, at.host = c.Environment.Wider(), h.claim.Host
				if remote, clashes := all.add(at, h); clashes && !found {
					rival, found = remote, true
				}
			}
			if found && reported != at.resource {
				reported = at.resource
				p.reportClash(h, rival)
			}
		}
	}
}

func (p *ProjectPass) reportClash(h, rival holder) {
	// The line to change is one that names the resource, if only one of them does.
	if h.claim.Setting == nil && rival.claim.Setting != nil {
		h, rival = rival, h
	}
	resource, name := h.claim.Resource, connect.Quote(h.claim.Name)
	if h.claim.Setting == nil {
		name += " by default"
	}
	certain := resource.Fatal && h.Environment == rival.Environment &&
		(h.Declared != nil || isDottedName(h.claim.Host)) && !h.claim.Work.Overlaps(rival.claim.Work)
	condition := ""
	if !certain {
		condition = "if both run, "
	}
	p.Report(h.Connector, h.setting(), "this connector and %s both use the %s %s: %s%s; give each its own %s",
		connect.Quote(rival.Name), resource.Noun, name, condition, resource.Harm, resource.Key).
		About(rival.Name+" "+resource.Noun).See(rival.setting().Span(), connect.Quote(rival.Name)+" uses it here").
		assuming(!certain).advice(isVariant(h, rival))
}

// isDottedName tells a name that means one machine everywhere from one that each Compose file or laptop has its own of.
func isDottedName(host string) bool {
	if !strings.Contains(host, ".") || strings.HasPrefix(host, "host.") && strings.HasSuffix(host, ".internal") {
		return false
	}
	_, err := netip.ParseAddr(host)
	return err != nil
}

// runs is false for a connector that is, or may be, created stopped or paused.
func runs(c *connect.Connector) bool {
	if count := c.Node.Get("count"); count != nil && count.Text != "1" {
		// Terraform may make none of it.
		return false
	}
	state := cmp.Or(c.Node.TextAt("spec", "state"), c.Node.TextAt("initial_state"))
	if state == "" {
		return cmp.Or(c.Node.TextAt("spec", "pause"), "false") == "false"
	}
	return strings.EqualFold(state, "running")
}
