package rules

import (
	"cmp"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var mirrorPoliciesDiffer = Rule{
	Rule: report.Rule{
		ID:       "mirror-policies-differ",
		Severity: report.Warning,
		Summary:  "MirrorMaker's checkpoint connector names topics differently from its source connector.",
		Explanation: "Each connector applies its own `replication.policy.class` and `replication.policy.separator`. If they differ between two that join " +
			"the same clusters, offsets are translated for topics that do not exist, and consumers that fail over start from the wrong place.",
		Bad:  mirrorPair(""),
		Good: mirrorPair(identityPolicy),
	},
	CheckProject: checkMirrorPolicies,
}

const (
	policyKey, separatorKey = "replication.policy.class", "replication.policy.separator"
	identityPolicy          = policyKey + "=" + mirrorPackage + "IdentityReplicationPolicy\n"
)

func mirrorPair(checkpointPolicy string) []report.ExampleFile {
	return append(example("topics.properties", mirrorSource+identityPolicy),
		example("checkpoints.properties", "name=east-checkpoints\nconnector.class="+mirrorPackage+"MirrorCheckpointConnector\n"+mirrorClusters+checkpointPolicy)...)
}

// mirrorFlow is a pair of clusters, and with a policy one way of naming its topics.
type mirrorFlow struct {
	environment       connect.Environment
	source, target    string
	policy, separator string
}

func flowOf(c *connect.Connector) (clusters, named mirrorFlow, known bool) {
	source, target := c.Component.Get("source.cluster.alias"), c.Component.Get("target.cluster.alias")
	policy, separator := c.Component.Get(policyKey), c.Component.Get(separatorKey)
	clusters = mirrorFlow{environment: c.Environment, source: source.Text, target: target.Text}
	named = clusters
	named.policy, named.separator = policy.Text, separator.Text
	return clusters, named, source.Filled() && target.Filled() && !policy.Unknown && !separator.Unknown
}

func checkMirrorPolicies(p *ProjectPass) {
	sources, vague := map[mirrorFlow]*connect.Connector{}, map[connect.Environment]bool{}
	for _, c := range p.Connectors {
		if c.Component.Is(mirrorPackage+"MirrorSourceConnector") && runs(c) {
			clusters, named, known := flowOf(c)
			sources[clusters], sources[named], vague[c.Environment] = c, c, vague[c.Environment] || !known
		}
	}
	for _, c := range p.Connectors {
		if !c.Component.Is(mirrorPackage+"MirrorCheckpointConnector") || !runs(c) || vague[c.Environment] {
			continue
		}
		if clusters, named, known := flowOf(c); known && sources[named] == nil && sources[clusters] != nil && sources[clusters].Name != c.Name {
			p.reportPolicy(c, sources[clusters])
		}
	}
}

func (p *ProjectPass) reportPolicy(checkpoints, source *connect.Connector) {
	key := policyKey
	if checkpoints.Component.Get(key).Text == source.Component.Get(key).Text {
		key = separatorKey
	}
	own, other := checkpoints.Component.Get(key), source.Component.Get(key)
	p.Report(checkpoints, cmp.Or(own.Setting, checkpoints.Anchor()), "%s is %s here and %s in %s, so group offsets are not translated for the mirrored topics; give both the same value",
		key, connect.Quote(own.Text), connect.Quote(other.Text), connect.Quote(source.Name)).
		About(source.Name).See(cmp.Or(other.Setting, source.Anchor()).Span(), "the topics are named here")
}
