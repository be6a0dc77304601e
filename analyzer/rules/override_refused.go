package rules

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var overrideRefused = Rule{
	Rule: report.Rule{
		ID:       "override-refused",
		Severity: report.Error,
		Summary:  "The worker's policy does not allow a client override.",
		Explanation: "`connector.client.config.override.policy` decides which `producer.override.*`, `consumer.override.*` and `admin.override.*` keys a connector " +
			"may set. `None`, the default before Kafka 3.0, allows none; `Principal` only the login; `Allowlist` those that the worker lists.",
		Bad:  withWorker(sink("consumer.override.max.poll.records=100"), connect.PolicyKey+"=Principal"),
		Good: withWorker(sink("consumer.override.max.poll.records=100"), connect.PolicyKey+"=All"),
	},
	Check: checkOverrideRefused,
}

func checkOverrideRefused(p *Pass) {
	policy := p.WorkerValue(connect.PolicyKey)
	if !policy.Filled() {
		return
	}
	name := strings.TrimSuffix(strings.TrimPrefix(policy.Text, "org.apache.kafka.connect.connector.policy."), "ConnectorClientConfigOverridePolicy")
	var allowed []string
	switch list := p.WorkerValue(connect.PolicyAllowlistKey); {
	case name == "Principal":
		allowed = []string{"sasl.jaas.config", "sasl.mechanism", "security.protocol"}
	case name == "Allowlist" && !list.Unknown:
		allowed = list.Items()
	case name != "None":
		return
	}
	var finding *Finding
	for _, setting := range p.Overrides() {
		switch client, key, _ := strings.Cut(setting.Key, ".override."); {
		case slices.Contains(allowed, key), setting.Conditional, !p.usesClient(client):
		case finding != nil:
			finding.See(setting.Span(), "this is refused too")
		default:
			finding = p.Report(setting, "%s refuses %s, because its override policy is %s, so the connector cannot run; remove it, or allow it with %s on the worker",
				p.theWorker(), keyOf(setting), name, connect.PolicyKey)
			p.onWorker(finding, connect.PolicyKey, "the worker's policy").assuming(p.DirectionGuessed)
		}
	}
}

// usesClient tells whether a connector certainly has a client. The overrides of any other may go unread.
func (p *Pass) usesClient(client string) bool {
	if p.Direction == report.Sink {
		return client == "consumer" || p.Config.Get(connect.DeadLetterKey).Filled()
	}
	return p.Direction == report.Source && (client == "producer" || client == "admin" && len(p.Config.WithPrefix(creationPrefix)) > 0)
}
