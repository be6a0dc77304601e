package rules

import (
	"slices"
	"strings"

	"github.com/connectlint/connectlint/analyzer/connect"
	"github.com/connectlint/connectlint/analyzer/report"
)

var workersShareState = Rule{
	Rule: report.Rule{
		ID:       "workers-share-state",
		Severity: report.Error,
		Summary:  "Two Connect clusters share a group id or a storage topic.",
		Explanation: "Each cluster on a Kafka needs its own `group.id` and its own three storage topics, and Strimzi gives every `KafkaConnect` the same defaults. " +
			"Workers outside Strimzi that share all four are one cluster. Compose services are compared only within a file, and properties files only within a declared environment.",
		Bad: kafkaConnector(onMain, kafkaConnect("main", takesResources, ""), kafkaConnect("spare", "", "")),
		Good: kafkaConnector(onMain, kafkaConnect("main", takesResources, ""), kafkaConnect("spare", "",
			"  config:\n    group.id: spare\n    config.storage.topic: spare-configs\n    offset.storage.topic: spare-offsets\n    status.storage.topic: spare-status\n")),
	},
	CheckProject: checkWorkersShareState,
}

// claim is a group or a topic that a worker takes on a Kafka cluster.
type claim struct {
	environment connect.Environment
	dialect     connect.Dialect
	// within is a Compose file, or the namespace that gives a short host name its meaning.
	within, brokers, key, value string
}

func checkWorkersShareState(p *ProjectPass) {
	owners := map[claim]*connect.Worker{}
	for _, worker := range p.Workers {
		var finding *Finding
		for _, taken := range claimsOf(worker) {
			other := owners[taken]
			switch {
			case other == nil:
				owners[taken] = worker
			case !areTwoClusters(worker, other):
			case finding != nil:
				finding.See(other.Config.Setting(taken.key).Span(), taken.key+" is shared too")
			default:
				finding = p.Report(nil, worker.Config.Setting(taken.key),
					"%s and %s both have the %s %s on the same brokers, so they take over each other's connectors and state; give each its own group.id and storage topics",
					connect.Quote(worker.Name), connect.Quote(other.Name), taken.key, connect.Quote(taken.value))
				finding.See(other.Config.Setting(taken.key).Span(), "the other cluster").About(worker.Name + " " + other.Name).assuming(!runTogether(worker, other))
			}
		}
	}
}

func claimsOf(worker *connect.Worker) (claims []claim) {
	brokers := worker.Config.Get(connect.BrokersKey)
	if !brokers.Filled() || worker.Dialect == connect.PropertiesFile && worker.Environment.Name == "" {
		return nil
	}
	taken := claim{environment: worker.Environment, dialect: worker.Dialect, brokers: strings.Join(slices.Sorted(slices.Values(brokers.Items())), ",")}
	switch {
	case worker.Dialect == connect.Compose:
		taken.within = worker.Span.File.Path
	case worker.Resource != nil && !strings.Contains(brokers.Text, "."):
		taken.within = worker.Resource.Namespace.Text
	}
	for _, key := range append([]string{connect.GroupKey}, connect.StorageKeys...) {
		if value := worker.Config.Get(key); value.Filled() {
			taken.key, taken.value = key, value.Text
			claims = append(claims, taken)
		}
	}
	return claims
}

// areTwoClusters is false for two copies of one resource, and for two workers of one cluster.
func areTwoClusters(a, b *connect.Worker) bool {
	if a.Overlay.Folder() != b.Overlay.Folder() {
		return false
	}
	if a.Resource != nil {
		// Names such as connect-dev and connect-prod are copies too.
		return a.Resource.Name.Filled() && b.Resource.Name.Filled() && a.Name != b.Name && connect.EnvironmentOf(a.Name).Words == connect.EnvironmentOf(b.Name).Words
	}
	return slices.ContainsFunc(append([]string{connect.GroupKey}, connect.StorageKeys...), func(key string) bool {
		first, second := a.Config.Get(key), b.Config.Get(key)
		return first.Filled() && second.Filled() && first.Text != second.Text
	})
}

// runTogether tells whether the files prove that both are deployed as they stand.
func runTogether(a, b *connect.Worker) bool {
	return a.Resource != nil && !a.Resource.Rendered && !b.Resource.Rendered && (a.Environment.Name != "" || a.Span.File == b.Span.File)
}
