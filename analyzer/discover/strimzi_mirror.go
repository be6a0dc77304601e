package discover

import (
	"cmp"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/document"
)

const byteArrayConverter = "org.apache.kafka.connect.converters.ByteArrayConverter"

// mirrorDefaults are those of KafkaMirrorMaker2Configuration.
var mirrorDefaults = [][2]string{
	{connect.KeyConverterKey, byteArrayConverter}, {connect.ValueConverterKey, byteArrayConverter}, {connect.HeaderConverterKey, byteArrayConverter},
}

// mirrorRole is a field of a mirror that makes a connector, and the patterns that this connector reads.
type mirrorRole struct {
	field, class string
	patterns     []string
}

var mirrorRoles = []mirrorRole{
	{"sourceConnector", "MirrorSourceConnector", []string{"topics"}},
	{"checkpointConnector", "MirrorCheckpointConnector", []string{"topics", "groups"}},
	{"heartbeatConnector", "MirrorHeartbeatConnector", nil},
}

// mirrorConnectors follows Strimzi's KafkaMirrorMaker2Connectors, in the v1 API and those before it.
func (p place) mirrorConnectors(resource *document.Node) (all []connect.Definition) {
	p = p.inSpec(resource)
	spec := resource.Get("spec")
	worker := p.mirrorWorker(spec)
	for _, mirror := range itemsOf(spec.Get("mirrors")) {
		for _, role := range mirrorRoles {
			isRemoved := role.field == "heartbeatConnector" && strings.HasSuffix(resource.TextAt("apiVersion"), "/v1")
			if connector := mirror.Get(role.field); connector != nil && connector.Kind != document.Null && !isRemoved {
				all = append(all, p.define(role.outline(spec, mirror))...)
			}
		}
	}
	if all == nil && p.doc.Template.InsertsInto(p.extent) {
		p.skip("its mirrors are written only when the template is rendered")
	}
	for i := range all {
		all[i].Worker = worker
	}
	return all
}

func (role mirrorRole) outline(spec, mirror *document.Node) outline {
	field := mirror.Entry(role.field)
	source := cmp.Or(mirror.Get("source"), clusterOf(spec, mirror.TextAt("sourceCluster")))
	target := cmp.Or(spec.Get("target"), clusterOf(spec, mirror.TextAt("targetCluster")))
	name := cmp.Or(source.TextAt("alias"), mirror.TextAt("sourceCluster")) + "->" + cmp.Or(target.TextAt("alias"), mirror.TextAt("targetCluster"))
	result := outline{
		dialect: connect.MirrorMaker, node: field.Value, config: field.Value.Get("config"),
		partial: source == nil || target == nil || field.Value.Kind != document.Map,
		implied: []impliedSetting{
			{connect.NameKey, standIn(field, name+"."+role.class)},
			{connect.ClassKey, standIn(field, "org.apache.kafka.connect.mirror."+role.class)},
			{connect.TasksKey, field.Value.Entry("tasksMax")},
			{"connector.plugin.version", field.Value.Entry("version")},
		},
		reserved: []string{connect.TasksKey},
	}
	// The connector's own config wins over its clusters, and the mirror's patterns win over both.
	for _, setting := range []impliedSetting{
		{"source.cluster.alias", source.Entry("alias")}, {"source.cluster.bootstrap.servers", source.Entry("bootstrapServers")},
		{"target.cluster.alias", target.Entry("alias")}, {"target.cluster.bootstrap.servers", target.Entry("bootstrapServers")},
	} {
		if result.config.Entry(setting.key) == nil {
			result.implied = append(result.implied, setting)
		}
	}
	for _, key := range role.patterns {
		result.implied = append(result.implied, impliedSetting{key, mirror.Entry(key + "Pattern")},
			impliedSetting{key + ".exclude", cmp.Or(mirror.Entry(key+"ExcludePattern"), mirror.Entry(key+"BlacklistPattern"))})
	}
	return result
}

func clusterOf(spec *document.Node, alias string) *document.Node {
	for _, cluster := range itemsOf(spec.Get("clusters")) {
		if cluster.TextAt("alias") == alias {
			return cluster
		}
	}
	return nil
}

// mirrorWorker returns the Connect cluster that the operator starts for these connectors alone.
func (p place) mirrorWorker(spec *document.Node) *connect.Worker {
	cluster := cmp.Or(spec.Get("target"), clusterOf(spec, spec.TextAt("connectCluster")))
	alias := cluster.Entry("alias")
	if alias == nil {
		return nil
	}
	config, _ := p.configOf(outline{config: cluster.Get("config")})
	config = withDefaults(config, alias.KeySpan, mirrorDefaults)
	// The operator adds config providers and much else.
	config.Partial = true
	return &connect.Worker{Dialect: connect.MirrorMaker, Name: alias.Value.Text, Span: alias.KeySpan, Config: config, Versions: strimziVersions(spec)}
}
