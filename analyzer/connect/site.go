package connect

import (
	"cmp"
	"strings"

	"github.com/connectlint/connectlint/analyzer/catalog"
	"github.com/connectlint/connectlint/analyzer/settings"
)

// Site is where a connector runs. The zero value knows nothing of that.
type Site struct {
	// Worker is nil if none is visible.
	Worker *Worker
	// WorkerAssumption is set when the worker is merely nearby. What follows from it is then a warning at most.
	WorkerAssumption string
	// Declared is the environment that the settings put it in, or nil.
	Declared *settings.Environment
	// Overlay is nil unless Kustomize makes the connector.
	Overlay *Overlay
	// InHouse are the plugins that the settings declare.
	InHouse settings.Plugins
	// Topics is nil if nothing is known of any.
	Topics TopicSizes
}

// TopicSizes tell how many partitions a connector's topics have.
type TopicSizes interface {
	Partitions(c *Connector, topic string) Value
}

// installed tells which plugins a connector finds on its worker.
type installed struct {
	Site
	// pinned are the versions that the settings give for all environments.
	pinned map[string]catalog.Version
}

// versions returns a product's version: the settings' one, else the one that the config asks for, else
// the worker's. Failing those it is all that the catalog describes.
func (in installed) versions(product string, asked catalog.Version) Versions {
	version := cmp.Or(in.pinned[product], asked)
	if in.Declared != nil {
		version = cmp.Or(in.Declared.Versions[product], version)
	}
	if in.Worker != nil && in.WorkerAssumption == "" {
		version = cmp.Or(version, in.Worker.Versions[product])
	}
	if version == "" {
		return Versions{Newest: catalog.Newest(product)}
	}
	return Versions{version, version}
}

// askedVersion reads plugin.version, if it is one release and no range. Workers before 4.1 ignore it.
func (in installed) askedVersion(c *Component) catalog.Version {
	prefix := cmp.Or(c.Prefix, "connector.")
	value := c.Config.Get(prefix + "plugin.version")
	if !value.Filled() || in.versions("kafka", "").Before("4.1") {
		return ""
	}
	return ExactVersion(strings.TrimSuffix(strings.TrimPrefix(value.Text, "["), "]"))
}

// ExactVersion returns a text that names one release by at least its major and minor number, else "".
func ExactVersion(text string) catalog.Version {
	const digits = "0123456789"
	major, rest, _ := strings.Cut(text, ".")
	if major == "" || strings.Trim(major, digits) != "" || strings.IndexAny(rest, digits) != 0 || strings.ContainsAny(rest, ",$ {<") {
		return ""
	}
	return catalog.Version(text)
}
