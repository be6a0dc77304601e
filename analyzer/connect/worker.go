package connect

import (
	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/document"
)

// Keys that a worker reads.
const (
	BrokersKey         = "bootstrap.servers"
	OffsetFileKey      = "offset.storage.file.filename"
	GroupKey           = "group.id"
	ProvidersKey       = "config.providers"
	PolicyKey          = "connector.client.config.override.policy"
	PolicyAllowlistKey = "connector.client.config.override.allowlist"
	ExactlyOnceKey     = "exactly.once.source.support"
	TopicCreationKey   = "topic.creation.enable"
)

// StorageKeys name the topics in which a cluster of workers keeps its state.
var StorageKeys = []string{"config.storage.topic", "offset.storage.topic", "status.storage.topic"}

// Compose is a worker that is a service in a Compose file.
const Compose Dialect = "Compose"

// Worker is the config of a Connect cluster. One that stands for several candidates has only
// Span, Config and Dialect, and what they disagree on is unknown in it.
type Worker struct {
	// Dialect is PropertiesFile, Strimzi or Compose.
	Dialect Dialect
	// Name is a resource's or a service's name, else the file's stem.
	Name string
	// Span is where the file introduces the worker.
	Span   document.Span
	Config *Config
	// Versions are those that its image and its build tell, by product.
	Versions    map[string]catalog.Version
	Environment Environment
	// Resource is nil unless it is a KafkaConnect.
	Resource *Resource
	// Overlay is nil unless Kustomize makes it.
	Overlay *Overlay
}

// Resource is the metadata of a Strimzi object. Each value's setting is nil if the file lacks it.
type Resource struct {
	Name, Namespace Value
	// Cluster is the strimzi.io/cluster label, and UsesConnectors the annotation strimzi.io/use-connector-resources.
	Cluster, UsesConnectors Value
	// Domain starts the names of those two: strimzi.io, or eventstreams.ibm.com.
	Domain string
	// Rendered tells that Kustomize or Helm may add to it, or change it, before Kubernetes sees it.
	Rendered bool
}

// MayShareNamespace is false only if both name a namespace, and those differ.
func (r *Resource) MayShareNamespace(other *Resource) bool {
	return !r.Namespace.Filled() || !other.Namespace.Filled() || r.Namespace.Text == other.Namespace.Text
}

// MarkSecrets finds those among the converters' options. It must run before connectors share the worker.
func (w *Worker) MarkSecrets(site Site) {
	for _, key := range []string{KeyConverterKey, ValueConverterKey, HeaderConverterKey} {
		w.converter(key).identify(installed{Site: site})
	}
}

func (w *Worker) converter(key string) *Component {
	component := &Component{Kind: catalog.Converter, Name: key, Config: w.Config, Prefix: key + ".", Class: w.Config.Get(key), Inherited: true}
	if key == HeaderConverterKey && w.Config.Lacks(key) {
		component.Class.Text = defaultHeaderConverter
	} else if !component.Class.Filled() {
		component.Class.Unknown = true
	}
	return component
}

// Consensus returns a worker that has what all of these agree on. It returns nil for none.
func Consensus(workers []*Worker) *Worker {
	switch len(workers) {
	case 0:
		return nil
	case 1:
		return workers[0]
	}
	var agreed []Setting
	partial, position, votes := false, map[string]int{}, map[string]int{}
	for _, worker := range workers {
		partial = partial || worker.Config.Partial
		for _, setting := range worker.Config.Settings {
			if _, seen := position[setting.Key]; !seen {
				position[setting.Key], agreed = len(agreed), append(agreed, *setting)
			}
			if !setting.Unknown && Trim(setting.Value) == Trim(agreed[position[setting.Key]].Value) {
				votes[setting.Key]++
			}
		}
	}
	for i := range agreed {
		if votes[agreed[i].Key] < len(workers) {
			agreed[i].Value, agreed[i].Unknown = "", true
		}
	}
	return &Worker{Dialect: workers[0].Dialect, Span: workers[0].Span, Config: NewConfig(agreed, partial)}
}

// WorkerValue returns one of the worker's settings or its default. It is unknown if the worker is unseen.
func (c *Connector) WorkerValue(key string) Value {
	if c.Worker == nil {
		return Value{Unknown: true}
	}
	worker := Component{Config: c.Worker.Config, Plugin: catalog.Worker(), Versions: c.Framework.Versions}
	return worker.Get(key)
}
